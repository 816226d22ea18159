package dev.asterism.engine.attach;

import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.*;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One attached database, and what has been learned of it. A table's columns are asked for by every statement, so they
 * are never stale; its spelling, size and indexes are kept for a minute. Threads may share it.
 */
final class Source {
    private static final long FACTS_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final long LISTING_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final Duration LISTING_WAIT = Duration.ofSeconds(2);

    /** The guess for a table whose size is not told: large enough for a lookup to pay. */
    private static final double UNKNOWN_ROWS = 100_000;

    private final Pool pool;
    private final Map<AttachedRead.Name, Facts> facts = new ConcurrentHashMap<>();
    private volatile @Nullable Listing listing;

    /** A table, with the name by which to ask for its rows. */
    record Table(AttachedTable described, TableName name, Pool pool) {}

    private record Facts(
            TableName name, ColumnTypes types, double rows, List<AttachedTable.Index> indexes, long expiry) {
        boolean isOld() {
            return System.nanoTime() - expiry > 0;
        }
    }

    private record Listing(Map<String, List<AttachedRead.Column>> tables, long expiry) {}

    Source(Pool pool) {
        this.pool = pool;
    }

    void retire() {
        pool.retire();
    }

    void awaitClosed() {
        pool.awaitClosed();
    }

    /** Fails unless the database answers and has the attached schema. */
    void verify(CancelFlag cancel) {
        String schema = pool.attachment().schema();
        if (!new Exchange(pool, cancel)
                .once(connection -> schema == null || new Directory(connection).findSchema(schema) != null)) {
            throw new AsterismException(
                    SqlState.UNDEFINED_SCHEMA, "%s has no schema \"%s\"".formatted(pool.attachment(), schema));
        }
    }

    Optional<Table> find(AttachedRead.Name name, CancelFlag cancel) {
        Exchange exchange = new Exchange(pool, cancel);
        return exchange.once(connection -> {
            Facts known = facts.get(name);
            if (known != null && !known.isOld()) {
                try {
                    return Optional.of(describe(name, known, exchange.watch(connection.createStatement())));
                } catch (SQLException problem) {
                    // It may have been dropped or renamed.
                    facts.remove(name);
                    if (Pool.isLost(problem)) {
                        throw problem;
                    } else if (!connection.getAutoCommit()) {
                        connection.rollback();
                    }
                }
            }
            return learn(name, connection, exchange);
        });
    }

    private Optional<Table> learn(AttachedRead.Name name, Connection connection, Exchange exchange)
            throws SQLException {
        Directory directory = new Directory(connection);
        TableName found =
                directory.findTable(name.schema() == null ? pool.attachment().schema() : name.schema(), name.table());
        if (found == null) {
            return Optional.empty();
        }
        // The first statement to wait for a locked table must be one that can be cancelled.
        ColumnTypes types = types(connection);
        Table table = describe(
                name,
                new Facts(found, types, UNKNOWN_ROWS, List.of(), 0),
                exchange.watch(connection.createStatement()));
        String digits = pool.dialect().rowEstimate(connection, found);
        double rows = digits == null ? UNKNOWN_ROWS : Double.parseDouble(digits);
        List<AttachedTable.Index> indexes = directory.indexes(found);
        facts.values().removeIf(Facts::isOld);
        facts.put(name, new Facts(found, types, rows, indexes, System.nanoTime() + FACTS_NANOS));
        return Optional.of(new Table(
                new AttachedTable(name, found.name(), table.described().columns(), rows, indexes), found, pool));
    }

    private ColumnTypes types(Connection connection) throws SQLException {
        return new ColumnTypes(pool.dialect(), pool.dialect().takesAnyText(connection));
    }

    private Table describe(AttachedRead.Name name, Facts known, Statement statement) throws SQLException {
        try (statement;
                ResultSet none =
                        statement.executeQuery("SELECT * FROM " + known.name().sql() + " WHERE 1 = 0")) {
            ResultSetMetaData shape = none.getMetaData();
            List<AttachedRead.Column> columns = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                columns.add(known.types()
                        .map(new ColumnTypes.Described(
                                shape.getColumnLabel(i),
                                shape.getColumnType(i),
                                String.valueOf(shape.getColumnTypeName(i)),
                                shape.getPrecision(i),
                                shape.getScale(i))));
            }
            return new Table(
                    new AttachedTable(name, known.name().name(), columns, known.rows(), known.indexes()),
                    known.name(),
                    pool);
        }
    }

    /** The tables of the attached schema by name, as they are now. */
    Map<String, List<AttachedRead.Column>> tables(CancelFlag cancel) {
        return new Exchange(pool, cancel)
                .once(connection ->
                        new Directory(connection).tables(pool.attachment().schema(), types(connection)));
    }

    /** The tables as they were a moment ago, or else when the database last answered. It waits little, and never fails. */
    Map<String, List<AttachedRead.Column>> recentTables() {
        Listing last = listing;
        if (last != null && System.nanoTime() - last.expiry() < 0) {
            return last.tables();
        }
        CancelFlag patience = new CancelFlag();
        patience.expireAfter(LISTING_WAIT);
        Map<String, List<AttachedRead.Column>> tables;
        try {
            tables = tables(patience);
        } catch (AsterismException downOrSlow) {
            tables = last == null ? Map.of() : last.tables();
        }
        listing = new Listing(tables, System.nanoTime() + LISTING_NANOS);
        return tables;
    }
}
