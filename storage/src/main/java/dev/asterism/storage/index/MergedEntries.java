package dev.asterism.storage.index;

import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The live entries of some runs in key order, read one block of each at a time. */
public final class MergedEntries {
    private final LongPredicate isLive;
    private final Scratch scratch;
    /** A binary heap of the runs that have entries left; the present entry is the root's. */
    private final Cursor[] heap;

    private int size;
    private boolean started;

    public MergedEntries(List<Run> runs, LongPredicate isLive, Scratch scratch) {
        this.isLive = isLive;
        this.scratch = scratch;
        this.heap = new Cursor[runs.size()];
        for (Run run : runs) {
            Cursor cursor = new Cursor(run.pieces());
            if (cursor.advance()) {
                heap[size++] = cursor;
            }
        }
        for (int node = size / 2 - 1; node >= 0; node--) {
            siftDown(node);
        }
    }

    public boolean next() {
        if (started && size > 0) {
            if (!heap[0].advance()) {
                heap[0] = heap[--size];
            }
            siftDown(0);
        }
        started = true;
        return size > 0;
    }

    /** The block that holds the present key. It may be kept. */
    public List<FlatVector> keys() {
        return heap[0].keys;
    }

    /** The present key's row in {@link #keys}. */
    public int row() {
        return heap[0].row;
    }

    public long rowId() {
        return heap[0].rowIds[heap[0].row];
    }

    private void siftDown(int from) {
        Cursor moved = heap[from];
        int node = from;
        for (int child = 2 * node + 1; child < size; child = 2 * node + 1) {
            if (child + 1 < size && heap[child + 1].isBefore(heap[child])) {
                child++;
            }
            if (!heap[child].isBefore(moved)) {
                break;
            }
            heap[node] = heap[child];
            node = child;
        }
        heap[node] = moved;
    }

    private final class Cursor {
        private final List<Piece> pieces;
        private int piece;
        private int nextBlock;
        private List<FlatVector> keys = List.of();
        private long[] rowIds = {};
        private int row;
        /** The first key column when it holds longs, since that settles most comparisons. */
        private long @Nullable [] leading;

        Cursor(List<Piece> pieces) {
            this.pieces = pieces;
        }

        boolean isBefore(Cursor other) {
            if (leading != null && other.leading != null && leading[row] != other.leading[other.row]) {
                return leading[row] < other.leading[other.row];
            }
            return KeySorter.compare(keys, row, other.keys, other.row) < 0;
        }

        boolean advance() {
            do {
                if (++row >= rowIds.length && !readBlock()) {
                    return false;
                }
            } while (!isLive.test(rowIds[row]));
            return true;
        }

        private boolean readBlock() {
            scratch.checkCancelled();
            if (nextBlock == pieces.get(piece).file().blockCount()) {
                if (++piece == pieces.size()) {
                    return false;
                }
                nextBlock = 0;
            }
            keys = pieces.get(piece).keys(nextBlock);
            leading = keys.get(0) instanceof LongVector longs ? longs.values() : null;
            rowIds = pieces.get(piece).rowIds(nextBlock++);
            row = 0;
            return true;
        }
    }
}
