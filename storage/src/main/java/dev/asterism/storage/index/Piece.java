package dev.asterism.storage.index;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.RowSorter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Index entries in key order, in one file. That is an index file of keys and row ids, or a table's own extent whose rows
 * happen to be in order. Rows whose first key column is NULL are never indexed; in later columns NULLs sort last.
 */
public final class Piece {
    private final Extent file;
    private final List<Integer> keyColumnIds;
    private final boolean inPlace;
    private final boolean knownDistinct;
    private volatile StoredColumn @Nullable [] columns;
    private volatile @Nullable Ends ends;

    private record Ends(List<FlatVector> first, List<FlatVector> last) {}

    private Piece(Extent file, List<Integer> keyColumnIds, boolean inPlace, boolean knownDistinct) {
        this.file = file;
        this.keyColumnIds = keyColumnIds;
        this.inPlace = inPlace;
        this.knownDistinct = knownDistinct;
    }

    public static Piece ofIndexFile(Extent file, int keyColumns) {
        return new Piece(file, IntStream.range(0, keyColumns).boxed().toList(), false, false);
    }

    public static Piece inPlace(Extent extent, List<Integer> columnIds) {
        return new Piece(extent, columnIds, true, false);
    }

    /** An extent as a piece, if its rows are in key order. Reading stops at the first block that is not. */
    public static Optional<Piece> ifInKeyOrder(Extent extent, List<Integer> columnIds, Scratch scratch) {
        if (columnIds.stream().anyMatch(id -> extent.column(id) == null)) {
            return Optional.empty();
        }
        Piece piece = inPlace(extent, columnIds);
        KeyOrder order = KeyOrder.RISING;
        List<FlatVector> previous = null;
        for (int block = 0; block < extent.blockCount(); block++) {
            scratch.checkCancelled();
            List<FlatVector> keys = piece.keys(block);
            order = order.and(KeyOrder.within(keys));
            if (previous != null) {
                order = order.and(KeyOrder.of(RowSorter.compare(previous, extent.blockRows() - 1, keys, 0)));
            }
            if (order == KeyOrder.BROKEN || keys.get(0).mayHaveNulls()) {
                return Optional.empty();
            }
            previous = keys;
        }
        return Optional.of(new Piece(extent, columnIds, true, order == KeyOrder.RISING));
    }

    public Extent file() {
        return file;
    }

    public boolean isInPlace() {
        return inPlace;
    }

    List<FlatVector> keys(int block) {
        return keys(block, Rows.range(0, file.rowCount(block)));
    }

    long[] rowIds(int block) {
        int count = file.rowCount(block);
        if (!inPlace) {
            return ((LongVector) rowIdColumn().gather(block, Rows.range(0, count), count)).values();
        }
        long[] ids = new long[count];
        long first = file.rowId(block * file.blockRows());
        Arrays.setAll(ids, row -> first + row);
        return ids;
    }

    /** How the last key of this piece stands to the first of another. */
    KeyOrder before(Piece other) {
        return KeyOrder.of(RowSorter.compare(ends().last(), 0, other.ends().first(), 0));
    }

    /** Whether it was seen, as it was made, that no key repeats. This is not stored. */
    boolean isKnownDistinct() {
        return knownDistinct;
    }

    /** Whether the bounds show that the first key column is below a value throughout. */
    boolean isBelow(FlatVector value, int row) {
        return isBelow(column(0).bounds(), file.blockCount() - 1, value, row);
    }

    boolean isAbove(FlatVector value, int row) {
        return column(0).bounds().minimums().compare(0, value, row) > 0;
    }

    /** Reports the row id of each entry that starts with a probe, which has no NULL. */
    void find(List<FlatVector> probes, int probe, LongConsumer rowIds) {
        FlatVector first = probes.get(0);
        BlockBounds bounds = column(0).bounds();
        int low = 0;
        int high = file.blockCount();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBelow(bounds, middle, first, probe)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Block[] blocks = new Block[probes.size()];
        for (int block = skipBlocksBelow(low, bounds, probes, probe, blocks); block < file.blockCount(); block++) {
            if (bounds.minimums().compare(block, first, probe) > 0 || !findIn(block, probes, probe, blocks, rowIds)) {
                return;
            }
        }
    }

    /** Bounds know only the first column. Where that spans many blocks, search them by their last entries. */
    private int skipBlocksBelow(int from, BlockBounds bounds, List<FlatVector> probes, int probe, Block[] blocks) {
        int low = from;
        int high = file.blockCount() - 1;
        if (low >= high || bounds.minimums().compare(low + 1, probes.get(0), probe) > 0) {
            return low;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (bounds.minimums().compare(middle, probes.get(0), probe) <= 0
                    && compare(read(middle, blocks), file.blockRows() - 1, probes, probe) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns whether the next block may hold more matches. */
    private boolean findIn(int block, List<FlatVector> probes, int probe, Block[] blocks, LongConsumer rowIds) {
        read(block, blocks);
        int count = file.rowCount(block);
        int row = 0;
        int high = count;
        while (row < high) {
            int middle = (row + high) >>> 1;
            if (compare(blocks, middle, probes, probe) < 0) {
                row = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; row < count && compare(blocks, row, probes, probe) == 0; row++) {
            rowIds.accept(
                    inPlace
                            ? file.rowId(block * file.blockRows() + row)
                            : Blocks.getLong(rowIdColumn().read(block), row));
        }
        return row == count;
    }

    private Block[] read(int block, Block[] blocks) {
        for (int key = 0; key < blocks.length; key++) {
            blocks[key] = column(key).read(block);
        }
        return blocks;
    }

    private static int compare(Block[] blocks, int row, List<FlatVector> probes, int probe) {
        int order = 0;
        for (int key = 0; key < blocks.length && order == 0; key++) {
            order = Blocks.compare(blocks[key], row, probes.get(key), probe);
        }
        return order;
    }

    private static boolean isBelow(BlockBounds bounds, int block, FlatVector value, int row) {
        return !bounds.maximums().isNull(block) && bounds.maximums().compare(block, value, row) < 0;
    }

    private Ends ends() {
        Ends known = ends;
        if (known == null) {
            int last = file.blockCount() - 1;
            known = new Ends(keys(0, new int[] {0}), keys(last, new int[] {file.rowCount(last) - 1}));
            ends = known;
        }
        return known;
    }

    private List<FlatVector> keys(int block, int[] rows) {
        List<FlatVector> keys = new ArrayList<>();
        for (int key = 0; key < keyColumnIds.size(); key++) {
            keys.add(column(key).gather(block, rows, rows.length));
        }
        return keys;
    }

    private StoredColumn column(int key) {
        return columns()[key];
    }

    private StoredColumn rowIdColumn() {
        return columns()[keyColumnIds.size()];
    }

    /** Those of the key, then in an index file that of the row id. */
    private StoredColumn[] columns() {
        StoredColumn[] known = columns;
        if (known == null) {
            known = Stream.concat(keyColumnIds.stream(), inPlace ? Stream.empty() : Stream.of(keyColumnIds.size()))
                    .map(id -> Objects.requireNonNull(file.column(id)))
                    .toArray(StoredColumn[]::new);
            columns = known;
        }
        return known;
    }
}
