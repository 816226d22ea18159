package dev.asterism.formats.file;

import dev.asterism.storage.parallel.OrderedResults;
import java.time.ZoneId;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;

/**
 * The means of one statement that reads or writes files.
 *
 * @param timeZone the zone of zoned timestamps that name none, and that in which they are written
 * @param threads how many threads may work at once, the caller's included
 * @param cancelCheck throws if the statement must stop; any thread may run it
 * @param bytesRead told how many more bytes of the files a pass over them has read, by the thread that takes its rows
 */
public record WorkContext(
        ZoneId timeZone,
        int batchRows,
        Executor workers,
        int threads,
        Runnable cancelCheck,
        LongConsumer bytesRead,
        Buffers buffers) {

    public WorkContext reporting(LongConsumer listener) {
        return new WorkContext(timeZone, batchRows, workers, threads, cancelCheck, listener, buffers);
    }

    public WorkContext withBatchesOfAtMost(int rows) {
        return new WorkContext(timeZone, Math.min(batchRows, rows), workers, threads, cancelCheck, bytesRead, buffers);
    }

    /** For reading that is no part of the statement's progress. */
    public WorkContext unreported() {
        return reporting(bytes -> {});
    }

    /** For work whose memory is all given back when the share is closed. */
    public WorkContext within(BufferShare share) {
        return new WorkContext(timeZone, batchRows, workers, threads, cancelCheck, bytesRead, share);
    }

    public BufferShare newShare() {
        return new BufferShare(buffers);
    }

    public <T> OrderedResults<T> newTasks() {
        return new OrderedResults<>(workers, threads);
    }
}
