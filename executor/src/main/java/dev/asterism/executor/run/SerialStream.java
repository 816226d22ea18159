package dev.asterism.executor.run;

import dev.asterism.executor.pipeline.Operator;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.OrderedStream;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.SlicingOperator;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** The rows of at most one morsel, which the reader's own thread makes as it asks: no buffer and no worker. */
final class SerialStream implements BatchReader {
    private final OperatorFactory input;
    private final Run run;
    private @Nullable Operator operator;
    private boolean started;

    SerialStream(OperatorFactory input, Run run) {
        this.input = input;
        this.run = run;
        operator = input.morselCount() == 0
                ? null
                : new SlicingOperator(input.newOperator(), OrderedStream.MAX_BATCH_ROWS);
    }

    /** It is closed under this monitor too, so a close from another thread waits until the work has stopped. */
    @Override
    public synchronized @Nullable Batch next() {
        while (operator != null) {
            run.checkCancelled();
            if (!started) {
                started = true;
                operator.start(0);
            }
            Batch batch = operator.next();
            if (batch == null) {
                operator = null;
            } else if (batch.rowCount() > 0) {
                return batch.compact();
            }
        }
        return null;
    }

    @Override
    public synchronized void close() {
        operator = null;
        input.close();
    }
}
