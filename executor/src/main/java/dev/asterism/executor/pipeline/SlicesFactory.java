package dev.asterism.executor.pipeline;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Serves finished state as morsels, each a range of rows that is turned into batches when it is read. */
public final class SlicesFactory implements OperatorFactory {
    private static final int BATCHES_PER_MORSEL = 4;

    /** A batch is a copy that nobody reserves, so long rows call for short batches. */
    private static final long MAX_BATCH_BYTES = 4 << 20;

    private final List<Morsel> morsels = new ArrayList<>();
    private final int batchRows;
    private final Reservation memory;
    private long rowCount;

    /** Makes a batch of consecutive rows. Threads call it at once. */
    public interface Slicer {
        Batch slice(int from, int count);
    }

    private record Morsel(Slicer slicer, int from, int to) {}

    /** A factory with no rows yet, which closes the state's reservation. */
    public SlicesFactory(int batchRows, Reservation memory) {
        this.batchRows = batchRows;
        this.memory = memory;
    }

    /** Serves rows {@code from..to)} of a slicer after those added before. */
    public void add(Slicer slicer, int from, int to) {
        rowCount += to - from;
        for (int start = from; start < to; ) {
            int end = (int) Math.min(to, start + (long) BATCHES_PER_MORSEL * batchRows);
            morsels.add(new Morsel(slicer, start, end));
            start = end;
        }
    }

    @Override
    public int morselCount() {
        return morsels.size();
    }

    @Override
    public Operator newOperator() {
        int maxRows = (int) Math.min(batchRows, 1 + MAX_BATCH_BYTES * rowCount / (1 + memory.held()));
        return new Operator() {
            private int current;
            private int position;

            @Override
            public void start(int morsel) {
                current = morsel;
                position = morsels.get(morsel).from;
            }

            @Override
            public @Nullable Batch next() {
                Morsel morsel = morsels.get(current);
                int count = Math.min(maxRows, morsel.to - position);
                position += count;
                return count == 0 ? null : morsel.slicer.slice(position - count, count);
            }
        };
    }

    @Override
    public void close() {
        memory.close();
        // Whoever keeps this factory must not keep the state that is no longer reserved.
        morsels.replaceAll(morsel -> new Morsel((from, count) -> Batch.empty(), 0, 0));
    }
}
