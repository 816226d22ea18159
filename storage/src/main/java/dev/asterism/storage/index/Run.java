package dev.asterism.storage.index;

import dev.asterism.storage.block.SortedBlocks;
import dev.asterism.storage.block.Span;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pieces that follow one another in key order. An entry whose row is not in the reader's snapshot is dead. */
public final class Run {
    private final List<Piece> pieces;
    /** If keys begin with an integer, the greatest in each piece; made by the first search. */
    private volatile long @Nullable [] maximums;

    public Run(List<Piece> pieces) {
        this.pieces = List.copyOf(pieces);
    }

    public List<Piece> pieces() {
        return pieces;
    }

    /** Some runs without the pieces that are extents which their table no longer has. */
    public static List<Run> within(List<Run> runs, LongPredicate hasExtent) {
        return runs.stream()
                .map(run -> run.pieces.stream()
                        .filter(piece -> !piece.isInPlace()
                                || hasExtent.test(piece.file().id()))
                        .toList())
                .filter(pieces -> !pieces.isEmpty())
                .map(Run::new)
                .toList();
    }

    /** Entries, dead ones included. */
    public long size() {
        return pieces.stream().mapToLong(piece -> piece.file().rowCount()).sum();
    }

    /** Reports where the entries of a range lie, dead or not, in each piece that has any. */
    public void search(KeyRange range, BiConsumer<Piece, Span> found) {
        FlatVector least = range.least(0);
        FlatVector greatest = range.greatest(0);
        int row = range.row(0);
        int low = least == null ? 0 : firstReaching(least, row);
        for (; low < pieces.size() && (greatest == null || !pieces.get(low).isAbove(greatest, row)); low++) {
            Span entries = PieceSearch.entries(pieces.get(low), range);
            if (!entries.isEmpty()) {
                found.accept(pieces.get(low), entries);
            }
        }
    }

    /** The first piece that is not wholly below a value of the first key column. */
    int firstReaching(FlatVector value, int row) {
        if (value instanceof LongVector longs) {
            long[] known = maximums;
            if (known == null) {
                known = pieces.stream().mapToLong(Piece::greatestInteger).toArray();
                maximums = known;
            }
            return SortedBlocks.countBelow(known, known.length, longs.values()[row]);
        }
        int low = 0;
        int high = pieces.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (pieces.get(middle).isBelow(value, row)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** True only if no key repeats, which for a load in key order is known without reading it again. */
    public boolean isKnownDistinct() {
        return pieces.stream().allMatch(Piece::isKnownDistinct)
                && IntStream.range(1, pieces.size())
                        .allMatch(next -> pieces.get(next - 1).before(pieces.get(next)) == KeyOrder.RISING);
    }

    boolean precedes(Run other) {
        return pieces.get(pieces.size() - 1).before(other.pieces.get(0)) != KeyOrder.BROKEN;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Run run && pieces.equals(run.pieces);
    }

    @Override
    public int hashCode() {
        return pieces.hashCode();
    }
}
