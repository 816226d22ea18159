package dev.asterism.executor.write;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;

/** A column of stored rows, which is read only if somebody asks for it. */
final class FetchedColumn implements ColumnSource {
    private final TableData data;
    private final int columnId;
    private final LongVector rowIds;

    private FetchedColumn(TableData data, int columnId, LongVector rowIds) {
        this.data = data;
        this.columnId = columnId;
        this.rowIds = rowIds;
    }

    /** The rows with these ids, with all the table's columns. */
    static Batch rows(TableDefinition table, TableData data, LongVector rowIds) {
        return Batch.of(
                rowIds.size(),
                table.columns().stream()
                        .map(column -> new FetchedColumn(data, column.id(), rowIds))
                        .toList());
    }

    @Override
    public Vector load() {
        return data.fetch(columnId, rowIds.values(), rowIds.size());
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return data.fetch(columnId, rowIds.gather(rows, count).values(), count);
    }
}
