package dev.asterism.engine.result;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.executor.pipeline.WaitingBatch;
import dev.asterism.planner.limit.DeepStack;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a result that its reader has not had yet. Between the reader's calls, another thread may {@link #relieve}
 * it of its memory. The reader gets few rows at first and more as it reads on, so one that stops early holds little.
 */
public final class WaitingRows implements BatchReader {
    private static final long FIRST_PIECE_BYTES = 32 << 10;
    private static final long LARGEST_PIECE_BYTES = 32 << 20;

    /** The rest of a result is moved to disk only if it is at most so many times the memory that this frees. */
    private static final int DISK_PER_FREED_BYTE = 16;
    /** So much may always be moved, so that a modest result is never closed. */
    private static final long LEAST_DISK_BYTES = 32 << 20;

    private static final Duration FINISHING_TIME = Duration.ofSeconds(3);
    /** A single piece of work can only be stopped by failing it. */
    private static final Duration LONGEST_STEP = Duration.ofSeconds(10);

    /** The ways to get memory back, mildest first. */
    enum Relief {
        /** What was read ahead goes to disk. */
        PARK,
        /** The statement runs to its end, and its rows go to disk. */
        FINISH,
        /** The result is closed, and its reader gets an error. */
        EVICT
    }

    /**
     * What a result needs of its statement and its database.
     *
     * @param reloaded is for a batch that has come back from disk
     * @param otherBytes what the statement holds beside its rows' own memory
     */
    public record Means(
            IdleResults idleResults, Shelf shelf, CancelFlag cancel, Reservation reloaded, LongSupplier otherBytes) {}

    private final BatchReader source;
    private final Means means;
    /** Whether the statement was found too deep for an ordinary stack. */
    private final boolean deep = DeepStack.isCurrent();

    private final ReentrantLock lock = new ReentrantLock();
    /** The first is being read. Any others were put on the shelf by another thread. */
    private final Deque<WaitingBatch> batches = new ArrayDeque<>(1);

    private int nextRow;
    private long pieceBytes = FIRST_PIECE_BYTES;
    private boolean sourceEnded;
    /** What follows the batches in place of the end. */
    private @Nullable Throwable failure;

    private boolean listed;
    private volatile long lastRead;
    private volatile boolean reading;
    /** What has been tried since the last read. */
    private final Set<Relief> tried = EnumSet.noneOf(Relief.class);

    /** Takes over the source. */
    public WaitingRows(BatchReader source, Means means) {
        this.source = source;
        this.means = means;
    }

    /** Takes the source's first batch from a caller who has read it, before any other use. */
    public void startWith(Batch first) {
        batches.add(new WaitingBatch(first));
    }

    @Override
    public @Nullable Batch next() {
        lock.lock();
        reading = true;
        try {
            tried.clear();
            WaitingBatch batch = unreadBatch();
            if (batch != null && !listed && heldBytes() > 0) {
                listed = true;
                means.idleResults().add(this);
            }
            return batch == null ? null : pieceOf(batch);
        } finally {
            lastRead = listed ? System.nanoTime() : 0;
            reading = false;
            lock.unlock();
        }
    }

    /** Takes back so many rows from the end of the last piece, to give them again. */
    public void unread(int rows) {
        lock.lock();
        try {
            nextRow -= rows;
            // Pieces then settle near the size that the reader takes at a time.
            pieceBytes = Math.max(FIRST_PIECE_BYTES, pieceBytes / 4);
        } finally {
            lock.unlock();
        }
    }

    private @Nullable WaitingBatch unreadBatch() {
        if (!batches.isEmpty() && nextRow == batches.element().rowCount()) {
            batches.remove().discard();
            means.reloaded().resize(0);
            nextRow = 0;
        }
        if (batches.isEmpty() && failure instanceof Error error) {
            throw error;
        } else if (batches.isEmpty() && failure instanceof RuntimeException exception) {
            throw exception;
        } else if (batches.isEmpty() && !sourceEnded) {
            Batch batch = deep ? DeepStack.call(source::next) : source.next();
            if (batch != null) {
                batches.add(new WaitingBatch(batch));
            }
        }
        return batches.peek();
    }

    private Batch pieceOf(WaitingBatch batch) {
        if (!batch.isOnHeap()) {
            means.reloaded().resize(batch.bytes());
        }
        int count =
                (int) Math.min(batch.rowCount() - nextRow, Math.max(1, pieceBytes * batch.rowCount() / batch.bytes()));
        Batch piece = count == batch.rowCount()
                ? batch.rows()
                : batch.rows().slice(nextRow, count).compact();
        nextRow += count;
        pieceBytes = Math.min(LARGEST_PIECE_BYTES, 2 * pieceBytes);
        return piece;
    }

    long heldBytes() {
        return (source instanceof ParkableRows rows ? rows.heldBytes() : 0)
                + means.reloaded().held()
                + means.otherBytes().getAsLong();
    }

    boolean isBeingRead() {
        return reading;
    }

    /** The {@link System#nanoTime} at which the reader last took rows. */
    long lastRead() {
        return lastRead;
    }

    /** Tries a way to give memory back, and returns whether it did. It waits for no other thread, and tries each way once. */
    boolean relieve(Relief relief) {
        if (lock.isHeldByCurrentThread() || !lock.tryLock()) {
            return false;
        }
        try {
            if (!listed || tried.contains(relief) || !park()) {
                return false;
            }
            tried.add(relief);
            if (relief == Relief.FINISH) {
                onOwnStack(this::finish);
                park();
            } else if (relief == Relief.EVICT) {
                failure = new AsterismException(
                        SqlState.OUT_OF_MEMORY,
                        "out of memory: the result lay unread while other statements needed the shared budget, and was too large to move to disk; any changes that its statement made stand; read results without long pauses");
                release();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Returns false if some rows stay on the heap for now, because a worker is making them. */
    private boolean park() {
        if (!batches.isEmpty()) {
            WaitingBatch first = batches.element();
            first.moveTo(means.shelf());
            if (!first.isOnHeap()) {
                means.reloaded().resize(0);
            }
        }
        boolean quiet = sourceEnded || !(source instanceof ParkableRows rows) || rows.park(means.shelf());
        // Without room on the shelf, a batch that the source has stopped counting is still here.
        long left = batches.stream()
                .filter(WaitingBatch::isOnHeap)
                .mapToLong(WaitingBatch::bytes)
                .sum();
        means.reloaded().tryGrow(Math.max(0, left - means.reloaded().held()));
        return quiet;
    }

    /** Moves the source's rows to the shelf until they end, or are too many or too slow. */
    private void finish() {
        if (sourceEnded || !(source instanceof ParkableRows rows)) {
            return;
        }
        long room = Math.max(LEAST_DISK_BYTES, DISK_PER_FREED_BYTE * heldBytes());
        long start = System.nanoTime();
        means.cancel().lendFor(FINISHING_TIME.plus(LONGEST_STEP));
        try {
            while (room > 0 && System.nanoTime() - start < FINISHING_TIME.toNanos()) {
                Batch batch = rows.step();
                if (batch == null) {
                    endSource();
                    return;
                }
                if (batch.rowCount() > 0) {
                    WaitingBatch waiting = new WaitingBatch(batch);
                    batches.add(waiting);
                    waiting.moveTo(means.shelf());
                    room = waiting.isOnHeap() ? 0 : room - waiting.bytes();
                }
            }
        } catch (RuntimeException | Error e) {
            failure = e;
            endSource();
        } finally {
            means.cancel().lendFor(null);
        }
    }

    private void endSource() {
        if (!sourceEnded) {
            sourceEnded = true;
            onOwnStack(source::close);
        }
    }

    private void onOwnStack(Runnable work) {
        if (deep) {
            DeepStack.call(() -> {
                work.run();
                return true;
            });
        } else {
            work.run();
        }
    }

    private void release() {
        if (listed) {
            listed = false;
            means.idleResults().remove(this);
        }
        batches.forEach(WaitingBatch::discard);
        batches.clear();
        means.reloaded().close();
        endSource();
    }

    @Override
    public void close() {
        lock.lock();
        try {
            release();
        } finally {
            lock.unlock();
        }
    }
}
