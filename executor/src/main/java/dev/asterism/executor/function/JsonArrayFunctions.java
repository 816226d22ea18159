package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.ANY_ARRAY;
import static dev.asterism.executor.function.Accepts.AS_TEXT;
import static dev.asterism.executor.function.Accepts.BOOLEAN;
import static dev.asterism.executor.function.Accepts.JSON;
import static dev.asterism.executor.function.Accepts.JSONB;
import static dev.asterism.executor.function.Accepts.TEXT;
import static dev.asterism.executor.function.Accepts.TEXT_ARRAY;

import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.json.JsonEdits;
import dev.asterism.executor.scalar.json.JsonEdits.Edit;
import dev.asterism.executor.scalar.json.JsonSearch;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.json.Spacing;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.BytesVector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON functions that take a path or keys as an array of text, and those between JSON and arrays or records. */
final class JsonArrayFunctions {
    private JsonArrayFunctions() {}

    static void define(Overloads functions) {
        for (Accepts json : List.of(JSONB, JSON)) {
            functions
                    .define("#>", json, TEXT_ARRAY)
                    .neverFails()
                    .rows(row -> JsonSearch.at(row.json(0), texts(row, 1)));
            functions
                    .define("#>>", json, TEXT_ARRAY)
                    .returns(DataType.VARCHAR)
                    .neverFails()
                    .rows(row -> JsonSearch.asText(JsonSearch.at(row.json(0), texts(row, 1))));
            functions
                    .define(JsonFunctions.prefix(json) + "_object", TEXT_ARRAY, TEXT_ARRAY)
                    .optional(1)
                    .returns(json.usualType())
                    .rows(JsonArrayFunctions::object);
            // A column of json_to_record: the object, the column's name, and a NULL of its type.
            functions
                    .define("json_record_field", json, TEXT, ANY)
                    .returns(site -> site.type(2))
                    .seesNulls()
                    .rows(JsonArrayFunctions::field);
        }
        JsonFunctions.test(functions, "?| jsonb_exists_any", TEXT_ARRAY)
                .rows(row -> keys(row).anyMatch(key -> JsonSearch.has(row.json(0), key)));
        JsonFunctions.test(functions, "?& jsonb_exists_all", TEXT_ARRAY)
                .rows(row -> keys(row).allMatch(key -> JsonSearch.has(row.json(0), key)));
        functions.define("-", JSONB, TEXT_ARRAY).rows(row -> JsonEdits.without(row.json(0), texts(row, 1)));
        functions
                .define("#-", JSONB, TEXT_ARRAY)
                .rows(row -> JsonEdits.at(row.json(0), texts(row, 1), Edit.DELETE, Json.NULL));
        functions
                .define("jsonb_set", JSONB, TEXT_ARRAY, JSONB, BOOLEAN)
                .optional(1)
                .rows(row -> edit(row, row.integer(3, 1) != 0 ? Edit.REPLACE_OR_ADD : Edit.REPLACE));
        functions
                .define("jsonb_insert", JSONB, TEXT_ARRAY, JSONB, BOOLEAN)
                .optional(1)
                .rows(row -> edit(row, row.integer(3, 0) != 0 ? Edit.INSERT_AFTER : Edit.INSERT_BEFORE));
        functions
                .define("array_to_json", ANY_ARRAY)
                .returns(DataType.JSON)
                .rows(row -> row.addTo(JsonBuilder.json(), 0).build());
        functions
                .define("subscript", JSONB, AS_TEXT)
                .neverFails()
                .rows(row -> JsonSearch.at(row.json(0), Collections.singletonList(row.text(1))));
        // An assignment to subscripts: the column, the new part, and each subscript.
        functions
                .define("with_json_part", JSONB, JSONB, ANY)
                .repeatingLast()
                .seesNulls()
                .rows(JsonArrayFunctions::assign);
    }

    private static List<@Nullable String> texts(Row row, int argument) {
        BytesVector elements = (BytesVector) row.elements(argument);
        List<@Nullable String> texts = new ArrayList<>(elements.size());
        for (int index = 0; index < elements.size(); index++) {
            texts.add(elements.isNull(index) ? null : elements.getString(index));
        }
        return texts;
    }

    private static Stream<String> keys(Row row) {
        return texts(row, 1).stream().filter(Objects::nonNull);
    }

    private static Json edit(Row row, Edit edit) {
        return JsonEdits.at(row.json(0), texts(row, 1), edit, row.json(2));
    }

    /** NULL counts as an empty array before an index, and as an empty object before a key. */
    private static Json assign(Row row) {
        List<@Nullable String> path = new ArrayList<>();
        IntStream.range(2, row.count()).forEach(step -> path.add(row.isNull(step) ? null : row.formatted(step)));
        Json value = row.isNull(0) ? JsonEdits.empty(row.type(2).kind().isInteger()) : row.json(0);
        return JsonEdits.at(value, path, Edit.ASSIGN, row.isNull(1) ? Json.NULL : row.json(1));
    }

    /** One array has keys and values in turn. */
    private static Json object(Row row) {
        List<@Nullable String> keys = texts(row, 0);
        List<@Nullable String> values = texts(row, row.count() - 1);
        int stride = row.count() == 1 ? 2 : 1;
        if (keys.size() != values.size() || keys.size() % stride != 0) {
            throw new AsterismException(SqlState.SUBSCRIPT_ERROR, "a JSON object needs as many values as keys");
        }
        JsonBuilder out =
                JsonBuilder.of(row.resultType().kind() == TypeKind.JSONB).startObject();
        for (int place = 0; place < keys.size(); place += stride) {
            String key = keys.get(place);
            String value = values.get(place + stride - 1);
            if (key == null) {
                throw new AsterismException(SqlState.NULL_VALUE_NOT_ALLOWED, "the key of a JSON object cannot be NULL");
            }
            out.key(key)
                    .value(
                            value == null
                                    ? Json.NULL
                                    : JsonBuilder.json().string(value).build());
        }
        return out.end(Spacing.AROUND_COLONS).build();
    }

    private static @Nullable Object field(Row row) {
        return row.isNull(0)
                ? null
                : converted(
                        JsonFunctions.require(Json.Kind.OBJECT, row).member(row.text(1)), row.resultType(), row.zone());
    }

    static @Nullable Object converted(@Nullable Json value, DataType type, ZoneId zone) {
        if (value == null || value.isNull()) {
            return null;
        }
        if (type.kind().isJson()) {
            return JsonBuilder.of(type.kind() == TypeKind.JSONB).convert(value).build();
        }
        if (type instanceof ArrayType array && value.isArray()) {
            List<@Nullable Object> elements = new ArrayList<>();
            IntStream.range(0, value.size())
                    .forEach(index -> elements.add(converted(value.get(index), array.element(), zone)));
            return elements;
        }
        return ValueParser.of(type, zone).parse(value.isString() ? value.text() : value.toString());
    }
}
