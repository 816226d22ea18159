package dev.asterism.spark.scan;

import dev.asterism.executor.lookup.ExternalLookups;
import dev.asterism.executor.run.Bindings;
import dev.asterism.spark.folder.Failures;
import dev.asterism.spark.folder.ProcessResources;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.spark.star.TaskTables;
import dev.asterism.spark.type.SparkVector;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.share.Excerpt;
import dev.asterism.storage.share.SharedFolder;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/**
 * Runs the executor inside Spark's tasks, each on its own thread alone.
 *
 * @param types of the columns that Spark gets
 */
record ShareReaders(
        String path, List<Excerpt> dimensions, List<DataType> types, int keyCount, SparkContexts.Moment moment)
        implements PartitionReaderFactory {
    private static final int BATCH_ROWS = 8192;

    @Override
    public boolean supportColumnarReads(InputPartition partition) {
        return true;
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition partition) {
        throw new UnsupportedOperationException("Asterism gives columnar batches only");
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
        return Failures.reporting(() -> new Reader(open((Share) partition), types));
    }

    private BatchReader open(Share share) {
        SharedFolder folder = ProcessResources.folder(path);
        Map<Long, TableState> tables = new HashMap<>(Map.of(TaskTables.FACT_SHARE, folder.open(share.fact())));
        dimensions.stream().map(folder::open).forEach(table -> tables.put(table.id(), table));
        Bindings bindings = new Bindings(
                new Excerpts(tables),
                null,
                moment.context(),
                source -> {
                    throw new IllegalArgumentException("a task has no source " + source);
                },
                ExternalLookups.NONE,
                ProcessResources.newTaskBudget(),
                SparkContexts.cancelFlag(),
                1,
                BATCH_ROWS);
        BatchReader rows = ProcessResources.RUNNER.open(share.plan(), bindings);
        return SumPieces.of(rows, keyCount, share.plan().types(), types);
    }

    private record Excerpts(Map<Long, TableState> tables) implements Snapshot {
        @Override
        public Catalog catalog() {
            List<TableDefinition> definitions =
                    tables.values().stream().map(TableState::definition).toList();
            return Catalog.of(definitions.stream().map(TableDefinition::schema).toList(), definitions, List.of());
        }

        @Override
        public TableData data(long tableId) {
            return Objects.requireNonNull(tables.get(tableId));
        }

        @Override
        public void close() {}
    }

    private static final class Reader implements PartitionReader<ColumnarBatch> {
        private final BatchReader rows;
        private final List<DataType> types;
        private @Nullable ColumnarBatch current;

        Reader(BatchReader rows, List<DataType> types) {
            this.rows = rows;
            this.types = types;
        }

        @Override
        public boolean next() {
            current = Failures.reporting(() -> Optional.ofNullable(rows.next()).map(this::show))
                    .orElse(null);
            return current != null;
        }

        private ColumnarBatch show(Batch batch) {
            ColumnVector[] columns = new ColumnVector[types.size()];
            Arrays.setAll(columns, channel -> new SparkVector(types.get(channel), batch.flatColumn(channel)));
            return new ColumnarBatch(columns, batch.rowCount());
        }

        @Override
        public ColumnarBatch get() {
            return Objects.requireNonNull(current);
        }

        @Override
        public void close() {
            rows.close();
        }
    }
}
