package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.JSON;
import static dev.asterism.executor.function.Accepts.JSONB;

import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.json.JsonSearch;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.json.Spacing;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Objects;

/** The functions that make JSON of SQL values. */
final class JsonConstructors {
    private JsonConstructors() {}

    static void define(Overloads functions) {
        for (Accepts json : List.of(JSONB, JSON)) {
            String prefix = JsonFunctions.prefix(json);
            functions.define("to_" + prefix, ANY).returns(json.usualType()).rows(JsonConstructors::value);
            variadic(functions, prefix + "_build_array", json).rows(JsonConstructors::array);
            variadic(functions, prefix + "_build_object", json).rows(JsonConstructors::object);
            // What the aggregates collect: never NULL, so that no row is left out.
            functions
                    .define(prefix + "_element", ANY)
                    .returns(json.usualType())
                    .seesNulls()
                    .rows(JsonConstructors::value);
        }
        functions.define("row_to_json", ANY).returns(JsonConstructors::ofRow).rows(JsonConstructors::value);
        functions.define("json_key", ANY).returns(DataType.VARCHAR).seesNulls().rows(row -> key(row, 0));
    }

    private static Overload variadic(Overloads functions, String name, Accepts json) {
        return functions
                .define(name, ANY)
                .optional(1)
                .repeatingLast()
                .returns(json.usualType())
                .seesNulls();
    }

    private static DataType ofRow(CallSite site) {
        if (site.type(0).kind() != TypeKind.ROW) {
            throw new AsterismException(
                    SqlState.UNDEFINED_FUNCTION, "function row_to_json(%s) does not exist".formatted(site.type(0)));
        }
        return DataType.JSON;
    }

    private static Json value(Row row) {
        return row.addTo(builder(row), 0).build();
    }

    private static Json array(Row row) {
        JsonBuilder out = builder(row).startArray();
        for (int argument = 0; argument < row.count(); argument++) {
            row.addTo(out, argument);
        }
        return out.end(Spacing.AFTER).build();
    }

    private static Json object(Row row) {
        if (row.count() % 2 != 0) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "a JSON object needs a value after each key");
        }
        JsonBuilder out = builder(row).startObject();
        for (int argument = 0; argument < row.count(); argument += 2) {
            row.addTo(out.key(key(row, argument)), argument + 1);
        }
        return out.end(Spacing.AROUND_COLONS).build();
    }

    private static String key(Row row, int argument) {
        if (row.isNull(argument)) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "the key of a JSON object cannot be NULL");
        }
        Json key = row.addTo(JsonBuilder.json(), argument).build();
        if (!key.isScalar() || row.type(argument).kind().isJson()) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, "the key of a JSON object cannot be an array, a row or JSON");
        }
        return Objects.requireNonNull(JsonSearch.asText(key));
    }

    private static JsonBuilder builder(Row row) {
        return JsonBuilder.of(row.resultType().kind() == TypeKind.JSONB);
    }
}
