package dev.asterism.frameworks.flyway;

import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Schema;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.strategy.RetryStrategy;

/** A connection's search path and role, and the lock that lets one program migrate at a time. */
final class FlywayConnection extends Connection<FlywayDatabase> {
    private static final int LOCK_CLASS = "Flyway".hashCode();

    private final String originalRole;

    FlywayConnection(FlywayDatabase database, java.sql.Connection connection) {
        super(database, connection);
        try {
            originalRole = currentRole();
        } catch (SQLException failure) {
            throw new FlywaySqlException("Unable to read the current role", failure);
        }
    }

    private String currentRole() throws SQLException {
        return jdbcTemplate.queryForString("SELECT current_user");
    }

    /** A migration may have set a role that cannot write the history. */
    @Override
    protected void doRestoreOriginalState() throws SQLException {
        if (!currentRole().equals(originalRole)) {
            jdbcTemplate.execute("RESET ROLE");
        }
        if (!currentRole().equals(originalRole)) {
            jdbcTemplate.execute("SET ROLE " + database.quote(originalRole));
        }
    }

    @Override
    public FlywaySchema getSchema(String name) {
        return new FlywaySchema(jdbcTemplate, database, name);
    }

    @Override
    protected FlywaySchema doGetCurrentSchema() throws SQLException {
        String name = jdbcTemplate.queryForString("SELECT current_schema");
        if (name == null) {
            throw new FlywayException("The search path has no schema. Name one in Flyway's property schemas.");
        }
        return getSchema(name);
    }

    @Override
    protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
        return jdbcTemplate.queryForString("SHOW search_path");
    }

    /** Puts the schema before those that the connection began with. */
    @Override
    @SuppressWarnings("rawtypes") // Flyway declares the parameter so.
    public void changeCurrentSchemaTo(Schema schema) {
        String rest = originalSchemaNameOrSearchPath.isEmpty() ? "" : ", " + originalSchemaNameOrSearchPath;
        try {
            if (schema.exists()) {
                doChangeCurrentSchemaOrSearchPathTo(schema + rest);
            }
        } catch (SQLException failure) {
            throw new FlywaySqlException("Unable to put " + schema + " on the search path", failure);
        }
    }

    @Override
    protected void doChangeCurrentSchemaOrSearchPathTo(String path) throws SQLException {
        jdbcTemplate.queryForString("SELECT set_config('search_path', ?, false)", path);
    }

    /**
     * Holds an advisory lock of the session, which ends with a program that dies. It is taken outside any transaction, so the work
     * sees what the previous holder committed.
     */
    @Override
    @SuppressWarnings("rawtypes") // Flyway declares the parameter so.
    public <T> T lock(Table table, Callable<T> work) {
        String key = "(" + LOCK_CLASS + ", "
                + table.toString().toLowerCase(Locale.ROOT).hashCode() + ")";
        try {
            new RetryStrategy()
                    .doWithRetries(
                            () -> jdbcTemplate.queryForBoolean("SELECT pg_try_advisory_lock" + key),
                            "Interrupted while waiting for another migration of " + table,
                            "Another migration of " + table
                                    + " is still running. Raise lockRetryCount to wait longer.");
            try (AutoCloseable unlock = () -> jdbcTemplate.queryForBoolean("SELECT pg_advisory_unlock" + key)) {
                return work.call();
            }
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new FlywayException("Unable to work under the lock of " + table, failure);
        }
    }
}
