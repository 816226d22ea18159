package dev.asterism.engine.attach;

import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** A table, with what is needed to ask for its rows. */
    record Table(AttachedTable described, TableName name, List<RemoteColumn> columns, Pool pool) {}

    private record Facts(
            TableName name, boolean takesAnyText, double rows, List<AttachedTable.Index> indexes, long expiry) {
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
            Questions questions = new Questions(connection, exchange);
            Facts known = facts.get(name);
            if (known != null && !known.isOld()) {
                try {
                    return Optional.of(table(name, known, pool.dialect().describe(questions, known.name())));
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
            return learn(name, questions);
        });
    }

    private Optional<Table> learn(AttachedRead.Name name, Questions questions) throws SQLException {
        Dialect dialect = pool.dialect();
        Directory directory = new Directory(questions.connection());
        TableName found = directory.findTable(
                name.schema() == null ? pool.attachment().schema() : name.schema(), name.table(), dialect);
        if (found == null) {
            return Optional.empty();
        }
        // The first statement to wait for a locked table must be one that can be cancelled, which the driver's own are
        // not.
        List<RemoteColumn> columns = dialect.describe(questions, found);
        String digits = dialect.rowEstimate(questions, found);
        Facts learned = new Facts(
                found,
                dialect.takesAnyText(questions),
                digits == null ? UNKNOWN_ROWS : Double.parseDouble(digits),
                directory.indexes(found),
                System.nanoTime() + FACTS_NANOS);
        facts.values().removeIf(Facts::isOld);
        facts.put(name, learned);
        return Optional.of(table(name, learned, columns));
    }

    private Table table(AttachedRead.Name name, Facts known, List<RemoteColumn> described) {
        List<RemoteColumn> columns = known.takesAnyText()
                ? described
                : described.stream().map(RemoteColumn::withoutTextConditions).toList();
        List<AttachedRead.Column> here =
                columns.stream().map(RemoteColumn::here).toList();
        return new Table(
                new AttachedTable(name, known.name().name(), here, known.rows(), known.indexes()),
                known.name(),
                columns,
                pool);
    }

    /** The tables of the attached schema by name, as they are now. */
    Map<String, List<AttachedRead.Column>> tables(CancelFlag cancel) {
        Exchange exchange = new Exchange(pool, cancel);
        return exchange.once(connection -> new Directory(connection)
                .tables(pool.attachment().schema(), pool.dialect(), new Questions(connection, exchange)));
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
