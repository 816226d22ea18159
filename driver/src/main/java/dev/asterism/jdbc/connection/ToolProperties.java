package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.text.SqlText;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Applies connection properties that may or may not be settings. Tools add properties of their own to every
 * connection, so a name that the database does not know gives a warning instead of an error.
 */
public final class ToolProperties {
    private ToolProperties() {}

    /** Returns the chain of warnings, if any. A known setting with a bad value fails, and closes the session. */
    public static @Nullable SQLWarning apply(GuardedSession session, Map<String, String> properties)
            throws SQLException {
        SQLWarning warnings = null;
        for (Map.Entry<String, String> property : properties.entrySet()) {
            if (!trySet(session, property.getKey(), property.getValue())) {
                SQLWarning warning =
                        new SQLWarning("Ignored the unknown property \"" + property.getKey() + "\"", "01000");
                if (warnings == null) {
                    warnings = warning;
                } else {
                    warnings.setNextWarning(warning);
                }
            }
        }
        return warnings;
    }

    private static boolean trySet(GuardedSession session, String name, String value) throws SQLException {
        if (!name.matches("\\w+")) {
            return false;
        }
        try {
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
