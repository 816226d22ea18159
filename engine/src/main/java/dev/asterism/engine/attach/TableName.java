package dev.asterism.engine.attach;

import dev.asterism.storage.error.AsterismException;
import org.jspecify.annotations.Nullable;

/**
 * A table's name as the other side spells it.
 *
 * @param schema null where there are no schemas
 * @param quote what that side puts around names; blank if it has nothing
 */
record TableName(@Nullable String schema, String name, String quote) {
    String sql() {
        return (schema == null ? "" : quoted(schema) + ".") + quoted(name);
    }

    /** Any name of that side as SQL text, whatever it holds. */
    String quoted(String identifier) {
        if (!quote.isBlank()) {
            return quote + identifier.replace(quote, quote + quote) + quote;
        }
        if (!identifier.matches("\\w+")) {
            throw AsterismException.unsupported(
                    "the name \"" + identifier + "\" in a database that cannot quote names");
        }
        return identifier;
    }
}
