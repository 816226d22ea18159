package dev.asterism.spark.write;

import dev.asterism.spark.folder.CatalogOptions;
import dev.asterism.spark.folder.Failures;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.Optional;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;

/** An append to a table, or an overwrite of all its rows. */
public record InsertBuilder(CatalogOptions options, TableDefinition table, boolean overwrite)
        implements SupportsTruncate {
    @Override
    public WriteBuilder truncate() {
        return new InsertBuilder(options, table, true);
    }

    @Override
    public Write build() {
        if (table.columns().stream().anyMatch(column -> column.domainId() != null)) {
            throw Failures.unsupported("writing from Spark to a table with a column of a domain");
        }
        for (ColumnDefinition column : table.columns()) {
            if (column.generatedSql() != null
                    || (column.identity() != null && column.identity().always())) {
                throw Failures.unsupported("writing from Spark to a table whose column \"%s\" is GENERATED ALWAYS"
                        .formatted(column.name()));
            }
        }
        StagedWrite write = new StagedWrite(options, table);
        return write.tasks(() -> publish(write));
    }

    /** {@code TRUNCATE}. */
    public void writeNoRows() {
        publish(new StagedWrite(options, table));
    }

    private void publish(StagedWrite write) {
        write.publish(overwrite, (transaction, lease) -> {
            try (Snapshot latest = transaction.snapshot()) {
                if (!latest.catalog().findTable(table.id()).equals(Optional.of(table))) {
                    throw new AsterismException(
                            SqlState.WRITE_CONFLICT,
                            "table \"%s\" was altered or dropped after the write was planned".formatted(table.name()));
                }
            }
            return overwrite ? transaction.replace(table) : transaction.change(table.id());
        });
    }
}
