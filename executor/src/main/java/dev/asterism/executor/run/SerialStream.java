package dev.asterism.executor.run;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Flattening;
import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.OrderedStream;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.executor.pipeline.SlicingOperator;
import dev.asterism.storage.vector.Batch;
import org.jspecify.annotations.Nullable;

/** The rows of at most one morsel, which the reader's own thread makes as it asks: no buffer and no worker. */
final class SerialStream implements ParkableRows {
    /** A result this small is left to the part of the heap that is outside the budget. */
    private static final long UNRESERVED_BYTES = 16 << 10;

    private final OperatorFactory input;
    private final Run run;
    private final RunResources resources;
    private @Nullable Reservation memory;
    private @Nullable Operator operator;
    private boolean started;
    private long operatorBytes;

    SerialStream(OperatorFactory input, Run run, RunResources resources) {
        this.resources = resources;
        this.input = input;
        this.run = run;
        operator = input.morselCount() == 0
                ? null
                : new Flattening(new SlicingOperator(input.newOperator(), OrderedStream.MAX_BATCH_ROWS));
    }

    /** It is closed under this monitor too, so a close from another thread waits until the work has stopped. */
    @Override
    public synchronized @Nullable Batch step() {
        if (operator == null) {
            return null;
        }
        run.checkCancelled();
        if (!started) {
            started = true;
            operator.start(0);
        }
        Batch batch = operator.next();
        resources.text().release();
        if (batch == null) {
            operator = null;
        } else if (batch.rowCount() > 0) {
            if (batch.rowCount() == OrderedStream.MAX_BATCH_ROWS) {
                operatorBytes = OrderedStream.LANE_BYTES_PER_ROW * run.batchRows();
            }
            reserve(operatorBytes + batch.retainedBytes() - UNRESERVED_BYTES);
        }
        return batch;
    }

    @Override
    public synchronized boolean hasEnded() {
        return operator == null || (started && operator.hasEnded());
    }

    @Override
    public synchronized boolean park(Shelf shelf) {
        if (memory != null) {
            memory.shrink(Math.max(0, memory.held() - operatorBytes));
        }
        return true;
    }

    @Override
    public synchronized long heldBytes() {
        return memory == null ? 0 : memory.held();
    }

    /** The reader keeps a batch until it asks for the next. */
    private void reserve(long bytes) {
        if (memory == null && bytes > 0) {
            memory = resources.reserveForBatches("result buffer");
        }
        if (memory != null) {
            memory.resize(Math.max(0, bytes));
        }
    }

    @Override
    public synchronized void close() {
        operator = null;
        input.close();
    }
}
