package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.Statement;

/** Refuses requests for generated keys. */
final class GeneratedKeys {
    private GeneratedKeys() {}

    static void requireNone(int flag) throws SQLException {
        if (flag != Statement.NO_GENERATED_KEYS) {
            throw unsupported();
        }
    }

    static SQLException unsupported() {
        return SqlErrors.unsupported("Returning generated keys");
    }
}
