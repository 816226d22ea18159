package dev.asterism.storage.index;

import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import java.util.function.LongConsumer;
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

    /** Reports the row id of each entry, dead or not, that starts with a probe, which has no NULL. */
    public void find(List<FlatVector> probes, int probe, LongConsumer rowIds) {
        FlatVector first = probes.get(0);
        int low = 0;
        int high = pieces.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (pieces.get(middle).isBelow(first, probe)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; low < pieces.size() && !pieces.get(low).isAbove(first, probe); low++) {
            pieces.get(low).find(probes, probe, rowIds);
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
