package dev.asterism.executor.function;

import static dev.asterism.executor.function.Accepts.ANY;
import static dev.asterism.executor.function.Accepts.BOOLEAN;
import static dev.asterism.executor.function.Accepts.JSONB;
import static dev.asterism.executor.function.Accepts.TEXT;

import dev.asterism.executor.kernel.IteratedSet;
import dev.asterism.executor.kernel.LastCompiled;
import dev.asterism.executor.kernel.Row;
import dev.asterism.executor.scalar.json.JsonPath;
import dev.asterism.executor.scalar.json.PathFailure;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.json.JsonBuilder;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that run a SQL/JSON path. Each takes the value, the path and the path's variables first. */
final class JsonPathFunctions {
    private static final Json NO_VARIABLES =
            JsonBuilder.jsonb().startObject().end().build();
    private static final int SILENT = 3;

    /** The further arguments of {@code JSON_VALUE} and {@code JSON_QUERY}, which the grammar always fills. */
    private static final int FAILS_IF_EMPTY = 3;

    private static final int IF_EMPTY = 4;
    private static final int FAILS_ON_ERROR = 5;
    private static final int ON_ERROR = 6;
    private static final int WRAPPING = 7;

    private interface Body {
        @Nullable
        Object apply(Row row, JsonPath path);
    }

    private JsonPathFunctions() {}

    static void define(Overloads functions) {
        compiled(
                function(functions, "jsonb_path_exists").returns(DataType.BOOLEAN),
                (row, path) -> exists(row, path, isSilent(row)));
        compiled(
                function(functions, "jsonb_path_match").returns(DataType.BOOLEAN),
                (row, path) -> match(row, path, isSilent(row)));
        compiled(functions.define("@?", JSONB, TEXT).returns(DataType.BOOLEAN), (row, path) -> exists(row, path, true));
        compiled(functions.define("@@", JSONB, TEXT).returns(DataType.BOOLEAN), (row, path) -> match(row, path, true));
        compiled(function(functions, "jsonb_path_query_array"), (row, path) -> array(items(row, path, isSilent(row))));
        compiled(
                function(functions, "jsonb_path_query_first"),
                (row, path) ->
                        items(row, path, isSilent(row)).stream().findFirst().orElse(null));
        function(functions, "jsonb_path_query").set(binding -> {
            LastCompiled<String, JsonPath> paths = new LastCompiled<>(JsonPath::compile);
            return new IteratedSet(
                    binding,
                    List.of(DataType.JSONB),
                    row -> items(row, paths.get(row.text(1)), isSilent(row)).stream()
                            .map(List::of)
                            .iterator());
        });
        compiled(
                functions
                        .define("json_exists", JSONB, TEXT, JSONB, BOOLEAN, BOOLEAN)
                        .returns(DataType.BOOLEAN)
                        .seesNulls(),
                JsonPathFunctions::standardExists);
        compiled(standard(functions, "json_value"), (row, path) -> answer(row, path, JsonPathFunctions::scalar));
        compiled(standard(functions, "json_query"), (row, path) -> answer(row, path, JsonPathFunctions::fragment));
    }

    private static Overload function(Overloads functions, String name) {
        return functions.define(name, JSONB, TEXT, JSONB, BOOLEAN).optional(2);
    }

    private static Overload standard(Overloads functions, String name) {
        return functions
                .define(name, JSONB, TEXT, JSONB, BOOLEAN, ANY, BOOLEAN, ANY, TEXT)
                .returns(site -> site.type(IF_EMPTY))
                .seesNulls();
    }

    private static void compiled(Overload overload, Body body) {
        overload.statefulRows(() -> {
            LastCompiled<String, JsonPath> paths = new LastCompiled<>(JsonPath::compile);
            return row -> row.isNull(0) || row.isNull(1) ? null : body.apply(row, paths.get(row.text(1)));
        });
    }

    private static boolean isSilent(Row row) {
        return row.integer(SILENT, 0) != 0;
    }

    private static Json variables(Row row) {
        return row.count() > 2 ? row.json(2) : NO_VARIABLES;
    }

    private static List<Json> items(Row row, JsonPath path, boolean silent) {
        List<Json> items = new ArrayList<>();
        try {
            path.query(row.json(0), variables(row), row.context().checkCancelled(), items);
        } catch (PathFailure failure) {
            if (!silent) {
                throw failure.asError();
            }
        }
        return items;
    }

    private static @Nullable Boolean exists(Row row, JsonPath path, boolean silent) {
        try {
            return path.exists(row.json(0), variables(row), row.context().checkCancelled());
        } catch (PathFailure failure) {
            if (!silent) {
                throw failure.asError();
            }
            return null;
        }
    }

    private static @Nullable Boolean match(Row row, JsonPath path, boolean silent) {
        List<Json> items = items(row, path, silent);
        if (items.size() == 1 && items.get(0).kind() == Json.Kind.BOOLEAN) {
            return items.get(0).isTrue();
        }
        if (!silent && (items.size() != 1 || !items.get(0).isNull())) {
            throw new AsterismException(SqlState.SINGLE_JSON_ITEM_REQUIRED, "the JSON path must give one truth value");
        }
        return null;
    }

    private static Json array(List<Json> items) {
        JsonBuilder out = JsonBuilder.jsonb().startArray();
        items.forEach(out::value);
        return out.end().build();
    }

    /** The last two arguments say whether an error is raised, and else what it gives. */
    private static @Nullable Object standardExists(Row row, JsonPath path) {
        Boolean exists = exists(row, path, row.integer(3) == 0);
        return exists != null ? exists : row.boxed(4);
    }

    /** Makes a result of the items, of which there is at least one. */
    private interface Reading {
        @Nullable
        Object apply(Row row, List<Json> items);
    }

    private static @Nullable Object answer(Row row, JsonPath path, Reading reading) {
        List<Json> items = new ArrayList<>();
        try {
            path.query(row.json(0), variables(row), row.context().checkCancelled(), items);
            if (!items.isEmpty()) {
                return reading.apply(row, items);
            }
        } catch (PathFailure failure) {
            if (row.integer(FAILS_ON_ERROR) != 0) {
                throw failure.asError();
            }
            return row.boxed(ON_ERROR);
        }
        if (row.integer(FAILS_IF_EMPTY) != 0) {
            throw new AsterismException(SqlState.NO_JSON_ITEM, "the JSON path finds no item");
        }
        return row.boxed(IF_EMPTY);
    }

    private static @Nullable Object scalar(Row row, List<Json> items) {
        Json item = single(items);
        if (!item.isScalar()) {
            throw new PathFailure(SqlState.JSON_SCALAR_REQUIRED, "JSON_VALUE finds an array or an object");
        }
        return item.isNull()
                ? null
                : converted(row, item, !row.resultType().kind().isJson());
    }

    /** The wrapping is {@code none}, {@code unquoted}, {@code conditional} or {@code always}. */
    private static Object fragment(Row row, List<Json> items) {
        String wrapping = row.text(WRAPPING);
        boolean wraps = wrapping.equals("always") || (wrapping.equals("conditional") && items.size() > 1);
        return converted(row, wraps ? array(items) : single(items), wrapping.equals("unquoted"));
    }

    private static Json single(List<Json> items) {
        if (items.size() > 1) {
            throw new PathFailure(SqlState.MORE_THAN_ONE_JSON_ITEM, "the JSON path finds more than one item");
        }
        return items.get(0);
    }

    /** An item is read from its text, as a quoted literal would be. */
    private static Object converted(Row row, Json item, boolean unquoted) {
        boolean bare = unquoted && item.isString();
        if (!bare && row.resultType().kind().isJson()) {
            return item;
        }
        try {
            if (item.isArray() && row.resultType() instanceof ArrayType) {
                return Objects.requireNonNull(JsonArrayFunctions.converted(item, row.resultType(), row.zone()));
            }
            return ValueParser.of(row.resultType(), row.zone()).parse(bare ? item.text() : item.toString());
        } catch (AsterismException misfit) {
            throw new PathFailure(misfit.state(), String.valueOf(misfit.getMessage()));
        }
    }
}
