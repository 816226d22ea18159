package dev.asterism.executor.write;

import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.transaction.TableChange;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.util.List;

/** Carries out a {@link WriteExec} as it opens, so a write has finished before its result is read. */
public final class TableWriter {
    private TableWriter() {}

    /** Rows are stored in the order of the input, while workers compute the next ones. */
    public static OperatorFactory open(WriteExec plan, Run run, Transaction transaction) {
        RowChecks checks = new RowChecks(plan, run.evaluation());
        long written = 0;
        try (TableChange change = transaction.change(plan.tableId())) {
            try (BatchReader input = run.stream(run.open(plan.input()))) {
                for (Batch batch = input.next(); batch != null; batch = input.next()) {
                    run.checkCancelled();
                    checks.verify(batch);
                    change.insert(batch);
                    written += batch.rowCount();
                }
            }
            change.finish();
        }
        return new BatchesFactory(List.of(Batch.of(1, LongVector.of(written))), () -> {});
    }
}
