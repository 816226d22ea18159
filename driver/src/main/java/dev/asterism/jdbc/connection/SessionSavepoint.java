package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint of one connection, with the name that it was given or else a number. */
record SessionSavepoint(
        SessionConnection connection, int id, @Nullable String name) implements Savepoint {
    /** Its name in SQL, which no other savepoint of the connection has. */
    String sqlName() {
        return "jdbc_savepoint_" + id;
    }

    @Override
    public int getSavepointId() throws SQLException {
        if (name != null) {
            throw SqlErrors.of(SqlErrors.WRONG_OBJECT_TYPE, "A named savepoint has no id");
        }
        return id;
    }

    @Override
    public String getSavepointName() throws SQLException {
        if (name == null) {
            throw SqlErrors.of(SqlErrors.WRONG_OBJECT_TYPE, "This savepoint has no name");
        }
        return name;
    }
}
