package dev.asterism.storage.index;

import dev.asterism.storage.block.Span;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Pieces that follow one another in key order. An entry whose row is not in the reader's snapshot is dead. */
public record Run(List<Piece> pieces) {
    public Run {
        pieces = List.copyOf(pieces);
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
        int low = 0;
        for (int high = pieces.size(); least != null && low < high; ) {
            int middle = (low + high) >>> 1;
            if (pieces.get(middle).isBelow(least, row)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; low < pieces.size() && (greatest == null || !pieces.get(low).isAbove(greatest, row)); low++) {
            Span entries = PieceSearch.entries(pieces.get(low), range);
            if (!entries.isEmpty()) {
                found.accept(pieces.get(low), entries);
            }
        }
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
}
