package dev.asterism.storage.table;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tail as of one moment, with a vector for each of its columns.
 *
 * @param bytes the size of the values
 * @param heapBytes about how much heap the tail takes, with its spare room and the blocks that queries make of it
 */
public record TailRows(Tail tail, List<FlatVector> vectors, int rowCount, long bytes, long heapBytes)
        implements RowSet {
    /** The size at which a tail is due to become an extent, however few its rows. */
    public static final long DUE_BYTES = 8 << 20;

    @Override
    public long id() {
        return tail.id();
    }

    @Override
    public int blockRows() {
        return tail.blockRows();
    }

    /** In the latest version of a tail, how many rows past these were appended by work that failed or was rolled back. */
    public int abandonedRows() {
        return tail.size() - rowCount;
    }

    public List<Integer> columnIds() {
        return tail.columnIds();
    }

    @Override
    public @Nullable StoredColumn column(int columnId) {
        int place = tail.columnIds().indexOf(columnId);
        return place < 0 ? null : tail.column(place).asOf(vectors.get(place));
    }

    /** A column in its type's key form. */
    FlatVector keys(ColumnDefinition column) {
        int place = tail.columnIds().indexOf(column.id());
        return place >= 0
                ? tail.column(place).keysOf(vectors.get(place))
                : new ConstantVector(
                                KeyForm.of(column.type()).keys(Values.single(column.type(), column.fillValue())),
                                rowCount)
                        .flatten();
    }
}
