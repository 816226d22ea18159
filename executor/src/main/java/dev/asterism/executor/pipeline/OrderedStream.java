package dev.asterism.executor.pipeline;

import dev.asterism.executor.memory.BatchMemory;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's rows in the order of its morsels. Workers run ahead of the reader until the buffer is full; then their
 * lanes are parked, and hold no thread. The reader steps a lane itself whenever it has nothing to take, so it needs no
 * worker. A failure arrives in its place in the order, so rows that nobody reads raise none.
 */
public final class OrderedStream implements BatchReader {
    /** Small, because every open result holds a few batches of this size. */
    public static final int MAX_BATCH_ROWS = 2048;
    /** The buffer starts small and doubles as the reader proves that it reads. */
    private static final long FIRST_BUFFER_BYTES = 128 << 10;

    private static final long MAX_BUFFER_BYTES = 4 << 20;

    /** A result this small is left to the part of the heap that is outside the budget. */
    public static final long UNRESERVED_BYTES = 16 << 10;

    private final OperatorFactory input;
    private final Run run;
    private final Executor workers;
    private final Reservation memory;
    private final BatchMemory text;
    private final int morselCount;
    private final List<Lane> lanes = new ArrayList<>();

    // The rest is guarded by this object's monitor.
    private final ArrayDeque<Output> outputs = new ArrayDeque<>();
    private int nextMorsel;
    private long bufferedBytes;
    private long allowedBytes;
    private long takenBytes;
    private long lastTakenBytes;
    private boolean failed;
    private boolean closed;

    /** What one morsel has produced and the reader has not taken. */
    private static final class Output {
        final int morsel;
        final ArrayDeque<Batch> batches = new ArrayDeque<>();
        boolean started;
        boolean ended;

        @Nullable
        Throwable failure;

        Output(int morsel) {
            this.morsel = morsel;
        }
    }

    public OrderedStream(OperatorFactory input, Run run, Executor workers, Reservation memory, BatchMemory text) {
        this.input = input;
        this.run = run;
        this.workers = workers;
        this.memory = memory;
        this.text = text;
        morselCount = input.morselCount();
        for (int i = 0; i < Math.min(run.threads(), morselCount); i++) {
            lanes.add(new Lane(new Flattening(new SlicingOperator(input.newOperator(), MAX_BATCH_ROWS))));
        }
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            run.checkCancelled();
            Lane lane;
            synchronized (this) {
                Monitors.awaitUntil(this, () -> closed || isHeadReady() || idleLane() != null || isAtEnd());
                if (closed || isAtEnd()) {
                    return null;
                }
                if (isHeadReady()) {
                    Batch batch = take();
                    if (batch != null) {
                        return batch;
                    }
                    continue;
                }
                lane = Objects.requireNonNull(idleLane());
                lane.claim();
                wakeWorkers();
            }
            lane.step();
        }
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
            Monitors.awaitUntil(this, () -> lanes.stream().noneMatch(lane -> lane.running));
            outputs.clear();
            lanes.clear();
        }
        memory.close();
        input.close();
    }

    private boolean isAtEnd() {
        return outputs.isEmpty() && nextMorsel == morselCount;
    }

    private boolean isHeadReady() {
        Output head = outputs.peek();
        return head != null && (head.ended || !head.batches.isEmpty());
    }

    /** The head morsel's next batch; null when that morsel is over. */
    private @Nullable Batch take() {
        Output head = outputs.element();
        Batch batch = head.batches.poll();
        if (batch == null) {
            if (head.failure != null) {
                throw Crew.rethrow(head.failure);
            }
            outputs.remove();
            return null;
        }
        long bytes = batch.retainedBytes();
        bufferedBytes -= bytes;
        takenBytes += bytes;
        lastTakenBytes = bytes;
        wakeWorkers();
        return batch;
    }

    /** A lane that the reader can step, by preference the one that it is waiting for. */
    private @Nullable Lane idleLane() {
        Lane found = null;
        for (Lane lane : lanes) {
            if (lane.canStep()) {
                if (lane.holdsHead()) {
                    return lane;
                }
                found = found == null ? lane : found;
            }
        }
        return found;
    }

    private void wakeWorkers() {
        if (lanes.size() < 2) {
            return;
        }
        long wanted = Math.min(MAX_BUFFER_BYTES, Math.max(FIRST_BUFFER_BYTES, takenBytes / 2));
        allowedBytes = memory.hasRoom(wanted) ? wanted : 0;
        for (Lane lane : lanes) {
            if (!lane.scheduled && bufferedBytes < allowedBytes && lane.canStep()) {
                lane.scheduled = Crew.offer(workers, lane::work);
            }
        }
    }

    /** One operator, which whoever has claimed it may step. */
    private final class Lane {
        private final Operator operator;
        private @Nullable Output output;
        private boolean running;
        private boolean scheduled;

        Lane(Operator operator) {
            this.operator = operator;
        }

        boolean holdsHead() {
            return output != null && output.equals(outputs.peek());
        }

        boolean canStep() {
            if (running || closed || (output == null && (failed || nextMorsel == morselCount))) {
                return false;
            }
            boolean readerNeedsIt = outputs.isEmpty() || (holdsHead() && !isHeadReady());
            return readerNeedsIt || bufferedBytes < allowedBytes;
        }

        void claim() {
            running = true;
            if (output == null) {
                output = new Output(nextMorsel++);
                outputs.add(output);
            }
        }

        void work() {
            long began = System.nanoTime();
            while (true) {
                synchronized (OrderedStream.this) {
                    if (!canStep()) {
                        scheduled = false;
                        return;
                    }
                    if (System.nanoTime() - began > Crew.TIME_SLICE_NANOS) {
                        scheduled = Crew.offer(workers, this::work);
                        return;
                    }
                    claim();
                }
                step();
            }
        }

        /** Produces at most one batch, outside the monitor, and gives up the claim. */
        void step() {
            Output target = Objects.requireNonNull(output);
            Batch batch = null;
            Throwable failure = null;
            try {
                batch = produce(target);
            } catch (RuntimeException | Error e) {
                failure = e;
            }
            text.release();
            synchronized (OrderedStream.this) {
                running = false;
                if (batch != null && batch.rowCount() > 0) {
                    try {
                        buffer(batch, target);
                    } catch (AsterismException noMemory) {
                        batch = null;
                        failure = noMemory;
                    }
                }
                if (batch == null) {
                    target.ended = true;
                    target.failure = failure;
                    failed |= failure != null;
                    output = null;
                }
                OrderedStream.this.notifyAll();
            }
        }

        /** What is reserved is the buffer, and the batch that the reader has. */
        private void buffer(Batch batch, Output target) {
            long bytes = batch.retainedBytes();
            memory.resize(Math.max(0, bufferedBytes + bytes + lastTakenBytes - UNRESERVED_BYTES));
            target.batches.add(batch);
            bufferedBytes += bytes;
        }

        private @Nullable Batch produce(Output target) {
            run.checkCancelled();
            if (!target.started) {
                target.started = true;
                operator.start(target.morsel);
            }
            return operator.next();
        }
    }
}
