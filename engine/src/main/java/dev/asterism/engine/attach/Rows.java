package dev.asterism.engine.attach;

import dev.asterism.executor.kernel.Concealment;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answer to one query, in batches. It holds a connection from its first batch until its last. */
final class Rows implements BatchReader {
    private static final int BATCH_BYTES = 1 << 20;

    private final Exchange exchange;
    private final Dialect dialect;
    private final AttachedRead read;
    private final Select.Query query;
    private final int batchRows;
    /** Whether the reader sees the table only through a view, so that a failure must not quote its values. */
    private final boolean conceals;

    /** Steps hand these to each other, one thread at a time. */
    private @Nullable ResultSet results;

    private boolean ended;

    Rows(Exchange exchange, Dialect dialect, AttachedRead read, Select.Query query, int batchRows, boolean conceals) {
        this.exchange = exchange;
        this.dialect = dialect;
        this.read = read;
        this.query = query;
        this.batchRows = batchRows;
        this.conceals = conceals;
    }

    @Override
    public @Nullable Batch next() {
        if (ended) {
            return null;
        }
        try {
            Batch batch = exchange.ask(this::fetch);
            return batch.rowCount() == 0 ? null : batch;
        } catch (RuntimeException failure) {
            throw conceals ? Concealment.of(failure, "a view of an attached table") : failure;
        }
    }

    private Batch fetch(Connection connection) throws SQLException {
        ResultSet rows = results == null ? execute(connection) : results;
        List<AttachedRead.Column> columns = read.columns();
        List<VectorBuilder> builders = columns.stream()
                .map(column -> new VectorBuilder(column.type().layout(), 16))
                .toList();
        int count = 0;
        for (long bytes = 0; count < batchRows && bytes < BATCH_BYTES; count++) {
            if (!advance(rows)) {
                ended = true;
                exchange.finish();
                break;
            }
            bytes = 0;
            for (int i = 0; i < columns.size(); i++) {
                Values.append(columns.get(i).type(), value(rows, i), builders.get(i));
                bytes += builders.get(i).retainedBytes();
            }
        }
        // Only now, so that a first step that is run again starts over.
        results = rows;
        return Batch.of(count, builders.stream().map(VectorBuilder::build).toList());
    }

    private boolean advance(ResultSet rows) throws SQLException {
        while (rows.next()) {
            if (!query.hasFillers() || !rows.getBoolean(read.columns().size() + 1)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Object value(ResultSet rows, int channel) throws SQLException {
        AttachedRead.Column column = read.columns().get(channel);
        try {
            return JdbcValues.read(dialect, rows, channel + 1, column);
        } catch (AsterismException misfit) {
            throw misfit.saying(read.table() + ": " + misfit.problem());
        } catch (SQLException | RuntimeException unreadable) {
            if (Pool.isLost(unreadable)) {
                throw unreadable;
            }
            throw new SQLException(
                    "cannot read column \"%s\" of %s: %s"
                            .formatted(column.name(), read.table(), unreadable.getMessage()),
                    unreadable);
        }
    }

    private ResultSet execute(Connection connection) throws SQLException {
        PreparedStatement statement = exchange.watch(connection.prepareStatement(query.sql()));
        statement.setFetchSize(dialect.fetchSize(connection));
        for (int i = 0; i < query.values().size(); i++) {
            JdbcValues.bind(statement, i + 1, query.values().get(i));
        }
        return statement.executeQuery();
    }

    @Override
    public void close() {
        exchange.close();
    }
}
