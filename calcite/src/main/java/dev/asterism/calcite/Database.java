package dev.asterism.calcite;

import dev.asterism.jdbc.Driver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/**
 * Lends connections to one database. Calcite never closes a schema, so a connection closes itself once it has been idle
 * for a while. That releases an embedded database's folder, and still spares a run of queries from opening it each time.
 */
final class Database {
    private static final long IDLE_SECONDS = 5;
    private static final Executor AFTER_IDLING =
            CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS, ForkJoinPool.commonPool());

    private final String url;
    private final Properties login;
    private final Deque<Idle> idle = new ConcurrentLinkedDeque<>();

    /** One stay of a connection among the idle ones. */
    private record Idle(Connection connection, Object stay) {}

    interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    Database(String url, Properties login) {
        this.url = url;
        this.login = login;
    }

    Connection borrow() throws SQLException {
        Idle spare = idle.pollFirst();
        return spare == null ? Objects.requireNonNull(new Driver().connect(url, login)) : spare.connection();
    }

    void giveBack(Connection connection) throws SQLException {
        if (connection.isClosed()) {
            return;
        }
        Idle spare = new Idle(connection, new Object());
        idle.addFirst(spare);
        AFTER_IDLING.execute(() -> closeIfStillIdle(spare));
    }

    <T> T call(Work<T> work) {
        try {
            Connection connection = borrow();
            try {
                return work.with(connection);
            } finally {
                giveBack(connection);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A schema's name as the catalog spells it. */
    String schemaNamed(String name) {
        return call(connection -> {
            try (ResultSet schemas = connection.getMetaData().getSchemas(null, exactly(name))) {
                if (!schemas.next()) {
                    throw new SQLException("schema \"" + name + "\" does not exist", "3F000");
                }
                return schemas.getString("TABLE_SCHEM");
            }
        });
    }

    /** The metadata pattern that matches one name. */
    static String exactly(String name) {
        return name.replaceAll("[\\\\%_]", "\\\\$0");
    }

    /** Calcite's interfaces allow no checked exception. The cause keeps the SQLSTATE. */
    static RuntimeException failure(SQLException cause) {
        return new IllegalStateException(cause.getMessage(), cause);
    }

    private void closeIfStillIdle(Idle spare) {
        try {
            if (idle.remove(spare)) {
                spare.connection().close();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
