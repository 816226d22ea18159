package dev.asterism.storage.table;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a column of rows that lie all over a table. Each value costs several trips to main memory, one waiting for the
 * other. So the work goes in passes whose short loops let the processor have the trips of many rows under way at once.
 */
final class ScatteredRows {
    /** Up to this many neighbours in one block are fetched one by one. */
    private static final int FEW_ROWS = 8;

    private static final int PASS_ROWS = 128;

    private final VectorBuilder values;
    private final StoredColumn[] columns;
    private final @Nullable Block[] cached;
    private final int[] blocks;
    private final int[] rows;
    private int waiting;

    private ScatteredRows(Layout layout, int count) {
        values = new VectorBuilder(layout, count);
        int room = Math.min(count, PASS_ROWS);
        columns = new StoredColumn[room];
        cached = new Block[room];
        blocks = new int[room];
        rows = new int[room];
    }

    static FlatVector fetch(TableState table, int columnId, long[] rowIds, int count) {
        ScatteredRows fetched =
                new ScatteredRows(table.definition().column(columnId).type().layout(), count);
        for (int next = 0, end; next < count; next = end) {
            Part part = table.parts().get(RowSet.idOf(rowIds[next]));
            int blockRows = part.rows().blockRows();
            int block = RowSet.positionOf(rowIds[next]) / blockRows;
            long first = rowIds[next] - RowSet.positionOf(rowIds[next]) + (long) block * blockRows;
            end = next + 1;
            while (end < count && rowIds[end] >= first && rowIds[end] < first + blockRows) {
                end++;
            }
            fetched.add(table.column(part, columnId), block, first, rowIds, next, end);
        }
        fetched.flush();
        return fetched.values.build();
    }

    /** Of a single row, it is the trips for its columns that overlap. */
    static FlatVector[] fetchRow(TableState table, int[] columnIds, long rowId) {
        Part part = table.parts().get(RowSet.idOf(rowId));
        int block = RowSet.positionOf(rowId) / part.rows().blockRows();
        int row = RowSet.positionOf(rowId) % part.rows().blockRows();
        @Nullable Block[] cached = new Block[columnIds.length];
        VectorBuilder[] values = new VectorBuilder[columnIds.length];
        for (int i = 0; i < values.length; i++) {
            cached[i] = table.column(part, columnIds[i]).cached(block);
            values[i] = new VectorBuilder(
                    table.definition().column(columnIds[i]).type().layout(), 1);
        }
        for (int i = 0; i < values.length; i++) {
            Block held = cached[i];
            if (held == null) {
                table.column(part, columnIds[i]).append(block, row, values[i]);
            } else {
                Blocks.append(held, row, values[i]);
            }
        }
        FlatVector[] vectors = new FlatVector[values.length];
        for (int i = 0; i < values.length; i++) {
            vectors[i] = values[i].build();
        }
        return vectors;
    }

    /** Takes some rows of one block, whose first row has the id {@code first}. */
    private void add(StoredColumn column, int block, long first, long[] rowIds, int from, int to) {
        if (to - from > FEW_ROWS) {
            flush();
            int[] places = new int[to - from];
            Arrays.setAll(places, i -> (int) (rowIds[from + i] - first));
            values.appendAll(column.gather(block, places, places.length));
            return;
        }
        for (int i = from; i < to; i++) {
            if (waiting == rows.length) {
                flush();
            }
            columns[waiting] = column;
            blocks[waiting] = block;
            rows[waiting++] = (int) (rowIds[i] - first);
        }
    }

    private void flush() {
        for (int i = 0; i < waiting; i++) {
            cached[i] = columns[i].cached(blocks[i]);
        }
        for (int i = 0; i < waiting; i++) {
            Block block = cached[i];
            if (block == null) {
                columns[i].append(blocks[i], rows[i], values);
            } else {
                Blocks.append(block, rows[i], values);
            }
        }
        waiting = 0;
    }
}
