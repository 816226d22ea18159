package dev.asterism.storage.index;

import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.KeySorter;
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
                order = order.and(KeyOrder.of(KeySorter.compare(previous, extent.blockRows() - 1, keys, 0)));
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
        return KeyOrder.of(KeySorter.compare(ends().last(), 0, other.ends().first(), 0));
    }

    /** Whether it was seen, as it was made, that no key repeats. This is not stored. */
    boolean isKnownDistinct() {
        return knownDistinct;
    }

    /** Whether the bounds show that the first key column is below a value throughout. */
    boolean isBelow(FlatVector value, int row) {
        return PieceSearch.isBelow(column(0).bounds(), file.blockCount() - 1, value, row);
    }

    /** The greatest value of the first key column, which holds integers. */
    long greatestInteger() {
        return ((LongVector) column(0).bounds().maximums()).values()[file.blockCount() - 1];
    }

    boolean isAbove(FlatVector value, int row) {
        return column(0).bounds().minimums().compare(0, value, row) > 0;
    }

    /** The id of the row that an entry names. */
    public long rowId(int entry) {
        return inPlace ? file.rowId(entry) : rowIdColumn().getLong(entry / file.blockRows(), entry % file.blockRows());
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

    StoredColumn column(int key) {
        return columns()[key];
    }

    StoredColumn rowIdColumn() {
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
