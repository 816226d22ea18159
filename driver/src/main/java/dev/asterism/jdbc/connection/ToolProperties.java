package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.text.SqlText;
import java.sql.SQLException;
import java.util.Map;

/**
 * Applies connection properties that may or may not be settings. Tools add properties of their own to every
 * connection, so a name that the database does not know gives a warning instead of an error.
 */
final class ToolProperties {
    private ToolProperties() {}

    /** A known setting with a bad value fails, and closes the session. */
    static void apply(GuardedSession session, Map<String, String> properties, Warnings warnings) throws SQLException {
        for (Map.Entry<String, String> property : properties.entrySet()) {
            String name = property.getKey();
            if (!trySet(
                    session, name.equals(Product.APPLICATION_NAME) ? "application_name" : name, property.getValue())) {
                warnings.add(Warnings.GENERAL, "Ignored the unknown property \"" + name + "\"");
            }
        }
    }

    private static boolean trySet(GuardedSession session, String name, String value) throws SQLException {
        if (!name.matches("\\w+")) {
            return false;
        }
        try {
            // A tool's own property may be a secret, and statements are listed. So the name is tried without its value.
            session.run("SHOW " + SqlText.quoteName(name));
            session.run("SET " + SqlText.quoteName(name) + " = " + SqlText.quoteText(value));
            return true;
        } catch (SQLException e) {
            if (SqlErrors.UNDEFINED_OBJECT.equals(e.getSQLState())) {
                return false;
            }
            session.close();
            throw e;
        }
    }
}
