package dev.asterism.storage.table;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Recently inserted rows, in memory. Rows are only ever appended, so every version of the table shares one tail and
 * holds just a {@link TailRows}: an insert costs in proportion to its own rows. One thread appends at a time.
 */
public final class Tail {
    /** What a column takes before its first value. */
    private static final int COLUMN_BYTES = 640;

    private final long id;
    private final boolean committed;
    private final List<Integer> columnIds;
    private final int blockRows;
    private final List<VectorBuilder> builders;
    private final List<TailColumn> columns;
    private final Map<List<KeyColumn>, HashIndex> indexes = new ConcurrentHashMap<>();
    private int size;
    private long bytes;
    private boolean appending;
    private volatile boolean frozen;

    /**
     * A column as a hash table sees it. One that the tail lacks is known by its values too, since an ADD COLUMN that
     * never commits leaves its id to the next.
     */
    private record KeyColumn(
            int id, DataType type, @Nullable Object fillValue) {}

    /** A tail is committed if all transactions share it, and otherwise private to one. */
    Tail(long id, boolean committed, List<Integer> columnIds, List<DataType> types, int blockRows) {
        this.id = id;
        this.committed = committed;
        this.columnIds = List.copyOf(columnIds);
        this.blockRows = blockRows;
        this.builders =
                types.stream().map(type -> new VectorBuilder(type.layout(), 0)).toList();
        this.columns =
                types.stream().map(type -> new TailColumn(type, blockRows)).toList();
    }

    /** Makes later commits start a new tail, so that this one can be sealed. */
    public void freeze() {
        frozen = true;
    }

    public boolean isFrozen() {
        return frozen;
    }

    boolean accepts(List<Integer> rowColumnIds, boolean committedRows) {
        return !frozen && !appending && committed == committedRows && columnIds.equals(rowColumnIds);
    }

    long id() {
        return id;
    }

    int size() {
        return size;
    }

    int blockRows() {
        return blockRows;
    }

    List<Integer> columnIds() {
        return columnIds;
    }

    TailColumn column(int place) {
        return columns.get(place);
    }

    HashIndex index(List<ColumnDefinition> key) {
        List<KeyColumn> keyColumns = new ArrayList<>(key.size());
        key.forEach(column -> keyColumns.add(new KeyColumn(column.id(), column.type(), column.fillValue())));
        return indexes.computeIfAbsent(keyColumns, same -> new HashIndex());
    }

    TailRows append(List<Slice> slices) {
        // Columns that an Error leaves with different lengths must take no more rows.
        appending = true;
        for (Slice slice : slices) {
            for (int place = 0; place < builders.size(); place++) {
                builders.get(place).appendRange(slice.columns().get(place), slice.from(), slice.count());
            }
            size += slice.count();
            bytes += slice.bytes();
        }
        List<FlatVector> vectors = new ArrayList<>(builders.size());
        long heapBytes = bytes;
        for (VectorBuilder builder : builders) {
            int copies = columns.get(vectors.size()).keepsKeys() ? 2 : 1;
            vectors.add(builder.build());
            heapBytes += COLUMN_BYTES + copies * builder.retainedBytes();
        }
        appending = false;
        return new TailRows(this, vectors, size, bytes, heapBytes);
    }
}
