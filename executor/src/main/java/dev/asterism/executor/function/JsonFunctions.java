package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.JSON;
import static dev.asterism.executor.function.Accepts.JSONB;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.WHOLE;

import dev.asterism.executor.kernel.IteratedSet;
import dev.asterism.executor.kernel.JsonKernels;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.json.JsonEdits;
import dev.asterism.executor.scalar.json.JsonSearch;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.json.JsonReader;
import dev.asterism.storage.json.JsonText;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The operators and functions that read, expand and change JSON values. */
final class JsonFunctions {
    private JsonFunctions() {}

    static void define(Overloads functions) {
        for (Accepts json : List.of(JSONB, JSON)) {
            defineReading(functions, json);
            defineExpanding(functions, json);
        }
        test(functions, "@> jsonb_contains", JSONB).rows(row -> contains(row, 0, 1));
        test(functions, "<@ jsonb_contained", JSONB).rows(row -> contains(row, 1, 0));
        test(functions, "? jsonb_exists", TEXT).rows(row -> JsonSearch.has(row.json(0), row.text(1)));
        functions.define("|| jsonb_concat", JSONB, JSONB).rows(row -> JsonEdits.concatenate(row.json(0), row.json(1)));
        functions
                .define("-", JSONB, TEXT)
                .rows(row -> JsonEdits.without(row.json(0), Collections.singletonList(row.text(1))));
        functions.define("-", JSONB, WHOLE).rows(row -> JsonEdits.without(row.json(0), row.integer(1)));
        functions.define("jsonb_pretty", JSONB).returns(DataType.VARCHAR).rows(row -> JsonText.indented(row.json(0)));
        functions
                .define("is_json", Accepts.AS_TEXT, TEXT)
                .returns(DataType.BOOLEAN)
                .rows(row -> isJson(row.text(0), row.text(1)));
    }

    /** What the names of a type's functions start with. */
    static String prefix(Accepts json) {
        return json.usualType().kind().shortName();
    }

    private static void defineReading(Overloads functions, Accepts json) {
        String prefix = prefix(json);
        for (Accepts step : List.of(TEXT, WHOLE)) {
            functions.define("->", json, step).neverFails().kernel(JsonKernels::part);
            functions
                    .define("->>", json, step)
                    .returns(DataType.VARCHAR)
                    .neverFails()
                    .kernel(JsonKernels::part);
        }
        functions
                .define(prefix + "_extract_path", json, TEXT)
                .repeatingLast()
                .neverFails()
                .rows(JsonFunctions::atPath);
        functions
                .define(prefix + "_extract_path_text", json, TEXT)
                .repeatingLast()
                .returns(DataType.VARCHAR)
                .neverFails()
                .rows(row -> JsonSearch.asText(atPath(row)));
        functions
                .define(prefix + "_typeof", json)
                .returns(DataType.VARCHAR)
                .neverFails()
                .rows(row -> JsonSearch.typeName(row.json(0)));
        functions
                .define(prefix + "_array_length", json)
                .returns(DataType.INTEGER)
                .rows(row -> require(Json.Kind.ARRAY, row).size());
        functions
                .define(prefix + "_strip_nulls", json)
                .rows(row -> JsonEdits.withoutNulls(row.json(0), JsonBuilder.of(json == JSONB))
                        .build());
    }

    private static void defineExpanding(Overloads functions, Accepts json) {
        String prefix = prefix(json);
        functions
                .define(prefix + "_object_keys", json)
                .returns(DataType.VARCHAR)
                .setOfRows(entries(Json.Kind.OBJECT, (object, member) -> List.of(object.key(member))));
        for (DataType type : List.of(json.usualType(), DataType.VARCHAR)) {
            boolean asText = type.kind().isText();
            String suffix = asText ? "_text" : "";
            functions
                    .define(prefix + "_array_elements" + suffix, json)
                    .column("value", type)
                    .setOfRows(entries(
                            Json.Kind.ARRAY,
                            (array, index) -> Collections.singletonList(shown(array.get(index), asText))));
            functions
                    .define(prefix + "_each" + suffix, json)
                    .column("key", DataType.VARCHAR)
                    .column("value", type)
                    .setOfRows(entries(
                            Json.Kind.OBJECT,
                            (object, member) -> Arrays.asList(object.key(member), shown(object.get(member), asText))));
        }
    }

    private static @Nullable Object shown(Json value, boolean asText) {
        return asText ? JsonSearch.asText(value) : value;
    }

    /** A row for each element or member. */
    private static IteratedSet.Body entries(Json.Kind kind, BiFunction<Json, Integer, List<?>> entry) {
        return row -> {
            Json container = require(kind, row);
            return IntStream.range(0, container.size())
                    .mapToObj(index -> entry.apply(container, index))
                    .iterator();
        };
    }

    static Json require(Json.Kind kind, Row row) {
        Json value = row.json(0);
        if (value.kind() != kind) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "the function needs a JSON %s, and was given a JSON %s"
                            .formatted(kind.name().toLowerCase(Locale.ROOT), JsonSearch.typeName(value)));
        }
        return value;
    }

    static Overload test(Overloads functions, String names, Accepts operand) {
        return functions.define(names, JSONB, operand).returns(DataType.BOOLEAN).neverFails();
    }

    private static boolean contains(Row row, int whole, int part) {
        return JsonSearch.contains(
                row.json(whole), row.json(part), row.context().checkCancelled());
    }

    private static @Nullable Json atPath(Row row) {
        List<@Nullable String> path = new ArrayList<>();
        IntStream.range(1, row.count()).forEach(step -> path.add(row.text(step)));
        return JsonSearch.at(row.json(0), path);
    }

    /** The kind is {@code value}, {@code scalar}, {@code array} or {@code object}. */
    private static boolean isJson(String text, String kind) {
        try {
            Json value = JsonReader.parse(text, false);
            return kind.equals("value") || kind.equals(value.isScalar() ? "scalar" : JsonSearch.typeName(value));
        } catch (AsterismException failure) {
            if (failure.state() != SqlState.INVALID_TEXT_REPRESENTATION) {
                throw failure;
            }
            return false;
        }
    }
}
