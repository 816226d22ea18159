package dev.asterism.executor.write;

import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Batch;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Holds the rows of one write to its table's row policies. */
final class RowPolicies {
    private final WriteExec plan;
    private final Run run;

    RowPolicies(WriteExec plan, Run run) {
        this.plan = plan;
        this.run = run;
    }

    boolean check(WriteExec.Stage stage) {
        return plan.policies().containsKey(stage);
    }

    /** Fails with {@code 42501} unless all the rows, which have the table's columns, pass. */
    void verify(WriteExec.Stage stage, Batch rows) {
        PhysicalPlan violations = plan.policies().get(stage);
        if (violations == null || rows.rowCount() == 0 || !run.givesRows(violations, rows)) {
            return;
        }
        String row = switch (stage) {
            case INSERTED, UPDATED -> "new row";
            case TO_UPDATE, TO_DELETE -> "a row that is there";
        };
        throw new AsterismException(
                SqlState.NOT_ALLOWED,
                "%s violates row-level security policy for table \"%s\"".formatted(row, plan.tableName()));
    }

    void verify(WriteExec.Stage stage, Batch rows, IntPredicate chosen) {
        if (check(stage)) {
            int[] selected = IntStream.range(0, rows.rowCount()).filter(chosen).toArray();
            verify(stage, rows.select(selected, selected.length));
        }
    }
}
