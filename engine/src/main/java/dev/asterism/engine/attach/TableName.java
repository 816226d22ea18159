package dev.asterism.engine.attach;

import dev.asterism.storage.error.AsterismException;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's name as the other side spells it.
 *
 * @param schema its catalog where catalogs stand for schemas, as in MySQL; null where there are neither
 * @param quote what that side puts around names; blank if it has nothing
 */
record TableName(@Nullable String schema, String name, String quote) {
    String sql() {
        return (schema == null ? "" : quoted(schema) + ".") + quoted(name);
    }

    /** A query with the table's columns and none of its rows. */
    String noRows() {
        return "SELECT * FROM " + sql() + " WHERE 1 = 0";
    }

    /** The columns that were listed for the table. Fails as a query of it would if there are none. */
    List<RemoteColumn> requireColumns(List<RemoteColumn> listed) throws SQLException {
        if (listed.isEmpty()) {
            throw new SQLException("table " + sql() + " has no column that can be read");
        }
        return listed;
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
