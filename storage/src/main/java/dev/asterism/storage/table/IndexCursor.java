package dev.asterism.storage.table;

import dev.asterism.storage.block.Span;
import dev.asterism.storage.index.Piece;
import dev.asterism.storage.index.Prefetch;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.snapshot.KeyCursor;
import dev.asterism.storage.snapshot.KeyRange;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Walks the stretches of an index's runs that hold a range of keys, and then the rows of the tails that are in it. */
final class IndexCursor implements KeyCursor {
    private static final long[] NO_ROWS = {};

    private final TableIndex index;
    private final PartList parts;
    private final List<Piece> pieces = new ArrayList<>(2);
    private final List<Span> spans = new ArrayList<>(2);
    private final BiConsumer<Piece, Span> spanReceiver = this::addSpan;
    private final LongConsumer tailReceiver = this::addTailRow;
    private @Nullable Prefetch prefetch;
    private long[] tailRows = NO_ROWS;
    private int tailCount;
    private int span;
    /** How many entries were passed in the present span; after the last span, how many of the tails' rows. */
    private int passed;

    private long remaining;

    IndexCursor(TableIndex index, PartList parts) {
        this.index = index;
        this.parts = parts;
    }

    @Override
    public void seek(KeyRange range) {
        pieces.clear();
        spans.clear();
        tailCount = 0;
        span = 0;
        passed = 0;
        remaining = 0;
        index.search(index.keysOf(range), spanReceiver, tailReceiver);
    }

    @Override
    public int expect(FlatVector values, int from) {
        int to = Math.min(values.size(), from + Prefetch.KEYS);
        if (values instanceof LongVector longs && to - from > 2) {
            prefetch = prefetch == null ? new Prefetch() : prefetch;
            for (Run run : index.runs()) {
                prefetch.touch(run, longs, from, to);
            }
        }
        return to;
    }

    private void addSpan(Piece piece, Span entries) {
        pieces.add(piece);
        spans.add(entries);
        remaining += entries.to() - entries.from();
    }

    private void addTailRow(long rowId) {
        if (tailCount == tailRows.length) {
            tailRows = Arrays.copyOf(tailRows, Math.max(1, 2 * tailCount));
        }
        tailRows[tailCount++] = rowId;
        remaining++;
    }

    @Override
    public long remaining() {
        return remaining;
    }

    @Override
    public int read(long[] rowIds, int from) {
        int count = (int) Math.min(remaining, rowIds.length - from);
        remaining -= count;
        int end = from;
        for (int i = 0; i < count; i++) {
            long rowId = span < spans.size() ? nextEntry() : tailRows[passed++];
            if (parts.isLive(rowId)) {
                rowIds[end++] = rowId;
            }
        }
        return end;
    }

    private long nextEntry() {
        Span entries = spans.get(span);
        long rowId = pieces.get(span).rowId(entries.from() + passed);
        if (entries.from() + ++passed == entries.to()) {
            span++;
            passed = 0;
        }
        return rowId;
    }
}
