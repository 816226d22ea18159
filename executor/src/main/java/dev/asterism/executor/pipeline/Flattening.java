package dev.asterism.executor.pipeline;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ColumnSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes batches compact for those who keep them, and cuts them first where text would be large. A constant or a
 * dictionary's entry is one value, but flat it is copied for every row.
 */
public final class Flattening implements Operator {
    private static final long MAX_TEXT_BYTES = 1 << 20;
    private static final long MAX_MEASURED_BYTES = 4 * MAX_TEXT_BYTES;

    private final Operator input;
    private final boolean compacts;
    private final Predicate<ColumnSource> leftUnread;
    private final Deque<Batch> pending = new ArrayDeque<>(0);

    public Flattening(Operator input) {
        this(input, true, source -> false);
    }

    private Flattening(Operator input, boolean compacts, Predicate<ColumnSource> leftUnread) {
        this.leftUnread = leftUnread;
        this.compacts = compacts;
        this.input = input;
    }

    /** The same rows, in compact batches of a bounded size. */
    public static OperatorFactory of(OperatorFactory input) {
        return of(input, true, source -> false);
    }

    /** The same rows, in batches that would be of a bounded size once compact, but for the columns left unread. */
    public static OperatorFactory bounded(OperatorFactory input, Predicate<ColumnSource> leftUnread) {
        return of(input, false, leftUnread);
    }

    private static OperatorFactory of(OperatorFactory input, boolean compacts, Predicate<ColumnSource> leftUnread) {
        return new OperatorFactory() {
            @Override
            public int morselCount() {
                return input.morselCount();
            }

            @Override
            public Operator newOperator() {
                return new Flattening(input.newOperator(), compacts, leftUnread);
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }

    @Override
    public void start(int morsel) {
        input.start(morsel);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = pending.isEmpty() ? input.next() : pending.pop();
        if (batch == null || batch.rowCount() == 0) {
            return batch;
        }
        long bytes = 0;
        // Many long columns would fill the heap before the last was measured.
        for (int channel = 0; channel < batch.columnCount() && bytes <= MAX_MEASURED_BYTES; channel++) {
            bytes += leftUnread.test(batch.source(channel)) ? 0 : BytesVector.flatBytes(batch.column(channel));
        }
        if (bytes <= 2 * MAX_TEXT_BYTES || batch.rowCount() == 1) {
            return compacts ? batch.compact() : batch;
        }
        int step = (int) Math.max(1, batch.rowCount() * MAX_TEXT_BYTES / bytes);
        for (int from = (batch.rowCount() - 1) / step * step; from >= 0; from -= step) {
            pending.push(batch.slice(from, Math.min(step, batch.rowCount() - from)));
        }
        return Batch.empty();
    }

    @Override
    public boolean hasEnded() {
        return pending.isEmpty() && input.hasEnded();
    }
}
