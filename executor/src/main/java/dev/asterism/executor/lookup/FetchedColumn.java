package dev.asterism.executor.lookup;

import dev.asterism.executor.plan.ScanExec;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;

/** A column of stored rows, which is read only if somebody asks for it. */
public final class FetchedColumn implements ColumnSource {
    private final TableData data;
    private final int columnId;
    private final LongVector rowIds;

    private FetchedColumn(TableData data, int columnId, LongVector rowIds) {
        this.data = data;
        this.columnId = columnId;
        this.rowIds = rowIds;
    }

    /** The rows with these ids, with all the table's columns. */
    public static Batch rows(TableDefinition table, TableData data, LongVector rowIds) {
        return Batch.of(
                rowIds.size(),
                table.columns().stream()
                        .map(column -> new FetchedColumn(data, column.id(), rowIds))
                        .toList());
    }

    /** The rows with these ids, with a scan's columns. */
    static Batch rows(ScanExec scan, TableData data, LongVector rowIds) {
        ColumnSource[] columns = new ColumnSource[scan.columns().size()];
        for (int channel = 0; channel < columns.length; channel++) {
            int columnId = scan.columns().get(channel).id();
            columns[channel] =
                    columnId == ScanExec.ScanColumn.ROW_ID ? rowIds : new FetchedColumn(data, columnId, rowIds);
        }
        return Batch.of(rowIds.size(), columns);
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
