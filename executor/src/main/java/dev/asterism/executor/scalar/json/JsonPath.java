package dev.asterism.executor.scalar.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import java.util.List;

/** A compiled SQL/JSON path over {@code JSONB}. Its methods throw {@link PathFailure} where a value does not fit it. */
public final class JsonPath {
    private final PathNode node;
    private final boolean lax;

    JsonPath(PathNode node, boolean lax) {
        this.node = node;
        this.lax = lax;
    }

    /** Fails with {@code 42601} if the text is no path. */
    public static JsonPath compile(String text) {
        return new PathParser(text).path();
    }

    /** Adds the items to a list. After a failure, it holds those that were found before. */
    public void query(Json value, Json variables, Runnable checkCancelled, List<Json> items) {
        node.items(scope(value, variables, checkCancelled), PathScope.collector(items));
    }

    public boolean exists(Json value, Json variables, Runnable checkCancelled) {
        return PathConditions.hasItems(node, scope(value, variables, checkCancelled));
    }

    private PathScope scope(Json value, Json variables, Runnable checkCancelled) {
        if (!variables.isObject()) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE, "the variables of a JSON path must be an object");
        }
        return new PathScope(value, variables, value, 0, lax, lax, checkCancelled);
    }
}
