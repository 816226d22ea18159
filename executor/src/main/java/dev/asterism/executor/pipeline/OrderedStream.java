package dev.asterism.executor.pipeline;

import dev.asterism.executor.memory.BatchMemory;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.parallel.Crew;
import dev.asterism.storage.parallel.Monitors;
import dev.asterism.storage.vector.Batch;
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
public final class OrderedStream implements ParkableRows {
    /** Small, because every open result holds a few batches of this size. */
    public static final int MAX_BATCH_ROWS = 2048;
    /** The buffer starts small and doubles as the reader proves that it reads. */
    private static final long FIRST_BUFFER_BYTES = 128 << 10;

    private static final long MAX_BUFFER_BYTES = 4 << 20;

    /** About what a lane's operators keep between steps, for each row of a batch: a few selection vectors. */
    public static final long LANE_BYTES_PER_ROW = 8;

    private static final Batch NO_ROWS = Batch.empty();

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
    /** Those on the heap. They are reserved, and so is the batch that the reader took last. */
    private long bufferedBytes;

    private long allowedBytes;
    private long takenBytes;
    private long lastTakenBytes;
    private boolean failed;
    private boolean closed;

    /** What one morsel has produced and the reader has not taken. */
    private static final class Output {
        final int morsel;
        final ArrayDeque<WaitingBatch> batches = new ArrayDeque<>();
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
        long laneBytes = LANE_BYTES_PER_ROW * run.batchRows();
        for (int i = 0; i < Math.min(run.threads(), morselCount) && (i == 0 || memory.hasRoom(laneBytes)); i++) {
            memory.grow(laneBytes);
            lanes.add(new Lane(new Flattening(new SlicingOperator(input.newOperator(), MAX_BATCH_ROWS))));
        }
    }

    @Override
    public @Nullable Batch step() {
        run.checkCancelled();
        Lane lane = null;
        WaitingBatch taken = null;
        synchronized (this) {
            Monitors.awaitUntil(this, () -> closed || isHeadReady() || idleLane() != null || isAtEnd());
            if (closed || isAtEnd()) {
                return null;
            }
            if (isHeadReady()) {
                taken = take();
            } else {
                lane = Objects.requireNonNull(idleLane());
                lane.claim();
                wakeWorkers();
            }
        }
        if (lane != null) {
            lane.step();
        }
        return taken == null ? NO_ROWS : handOver(taken);
    }

    /** Nothing is reserved under the monitor, since that may wait for other results. */
    private Batch handOver(WaitingBatch batch) {
        try {
            if (!batch.isOnHeap()) {
                memory.grow(batch.bytes());
                synchronized (this) {
                    lastTakenBytes += batch.bytes();
                    if (closed) {
                        memory.close();
                    }
                }
            }
            return batch.rows();
        } finally {
            batch.discard();
        }
    }

    @Override
    public synchronized boolean park(Shelf shelf) {
        allowedBytes = 0;
        takenBytes = 0;
        releaseLastTaken();
        for (Output output : outputs) {
            for (WaitingBatch batch : output.batches) {
                if (batch.isOnHeap()) {
                    batch.moveTo(shelf);
                    long freed = batch.isOnHeap() ? 0 : batch.bytes();
                    bufferedBytes -= freed;
                    memory.shrink(freed);
                }
            }
        }
        return lanes.stream().noneMatch(lane -> lane.running);
    }

    @Override
    public long heldBytes() {
        return memory.held();
    }

    private void releaseLastTaken() {
        memory.shrink(lastTakenBytes);
        lastTakenBytes = 0;
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            notifyAll();
            Monitors.awaitUntil(this, () -> lanes.stream().noneMatch(lane -> lane.running));
            outputs.forEach(output -> output.batches.forEach(WaitingBatch::discard));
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
    private @Nullable WaitingBatch take() {
        Output head = outputs.element();
        WaitingBatch batch = head.batches.poll();
        if (batch == null) {
            if (head.failure != null) {
                throw Crew.rethrow(head.failure);
            }
            outputs.remove();
            return null;
        }
        releaseLastTaken();
        lastTakenBytes = batch.isOnHeap() ? batch.bytes() : 0;
        bufferedBytes -= lastTakenBytes;
        takenBytes += batch.bytes();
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
            WaitingBatch batch = null;
            Throwable failure = null;
            boolean ended = true;
            try {
                Batch rows = produce(target);
                text.release();
                batch = rows == null || rows.rowCount() == 0 ? null : reserved(rows);
                ended = rows == null;
            } catch (RuntimeException | Error e) {
                text.release();
                failure = e;
            }
            synchronized (OrderedStream.this) {
                running = false;
                if (batch != null) {
                    target.batches.add(batch);
                    bufferedBytes += batch.bytes();
                }
                if (ended) {
                    target.ended = true;
                    target.failure = failure;
                    failed |= failure != null;
                    output = null;
                }
                OrderedStream.this.notifyAll();
            }
        }

        private WaitingBatch reserved(Batch rows) {
            WaitingBatch batch = new WaitingBatch(rows);
            memory.grow(batch.bytes());
            return batch;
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
