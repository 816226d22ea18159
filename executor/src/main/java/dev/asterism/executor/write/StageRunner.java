package dev.asterism.executor.write;

import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the stages of a {@link StagesExec} as it opens. */
public final class StageRunner {
    private StageRunner() {}

    /** The transaction is null in a statement that was not expected to write. */
    public static OperatorFactory open(StagesExec plan, Run run, @Nullable Transaction transaction) {
        if (transaction == null) {
            throw AsterismException.unsupported("FOR UPDATE, or a change inside WITH, in this statement");
        }
        return OpenChanges.during(run, changes -> {
            changes.noteStages();
            Run later = run;
            for (int number = 0; number < plan.stages().size(); number++) {
                RowStore rows = run(plan.stages().get(number), later, transaction);
                later = later.withWorkTable(StagesExec.workTableId(number), rows::scan);
            }
            return later.open(plan.result());
        });
    }

    private static RowStore run(StagesExec.Stage stage, Run run, Transaction transaction) {
        RowStore rows = new RowStore(run.tempFile(), run.reserve("rows of WITH or FOR UPDATE"));
        try (BatchReader input = run.stream(run.open(stage.rows()))) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                rows.append(batch);
            }
        }
        for (StagesExec.Claim claim : stage.claims()) {
            Iterable<LongVector> rowIds = () -> IntStream.range(0, rows.chunkCount())
                    .mapToObj(chunk -> (LongVector) rows.read(chunk).flatColumn(claim.channel()))
                    .iterator();
            transaction.claim(claim.tableId(), rowIds, claim.exclusive());
        }
        return rows;
    }
}
