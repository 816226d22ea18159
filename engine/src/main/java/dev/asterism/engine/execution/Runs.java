package dev.asterism.engine.execution;

import dev.asterism.engine.activity.RunningQuery;
import dev.asterism.engine.attach.AttachedAccess;
import dev.asterism.engine.pgcatalog.SystemSchemas;
import dev.asterism.engine.result.IdleResults;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.executor.profile.Profile;
import dev.asterism.executor.run.Bindings;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.vector.BatchReader;
import dev.asterism.storage.vector.LongVector;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs plans for an execution: waits for the statement's turn, and gives the executor all that a plan lacks. */
public final class Runs {
    private final Execution execution;
    private final Services services;
    private final CancelFlag cancel;
    private final @Nullable Transaction transaction;
    private final @Nullable RunningQuery query;

    Runs(Execution execution, @Nullable Transaction transaction, @Nullable RunningQuery query) {
        this.execution = execution;
        this.services = execution.session().services();
        this.cancel = execution.cancel();
        this.transaction = transaction;
        this.query = query;
    }

    /** Opens the plan of a statement. Close the reader before the execution. */
    public BatchReader open(PhysicalPlan plan, Syntax syntax) {
        return services.runner()
                .open(plan, admit(plan, execution.evaluation(execution.parameters(), syntax), Runs::noRows));
    }

    /** Opens the plan of a query. Close the reader before the execution. */
    public BatchReader open(QueryPlan query, Syntax syntax) {
        PhysicalPlan plan = query.planned().plan();
        EvaluationContext evaluation = execution.evaluation(execution.parameters(), syntax);
        return services.runner().open(plan, admit(plan, query.traits(), evaluation, Runs::noRows));
    }

    /** Opens a plan that has no parameters. Close the reader before the execution. */
    public BatchReader open(PhysicalPlan plan) {
        return services.runner().open(plan, admit(plan, execution.evaluation(), Runs::noRows));
    }

    /** Runs the plan of a statement to its end, and tells what each node did. */
    public Profile analyze(PhysicalPlan plan, Syntax syntax) {
        return services.runner()
                .analyze(plan, admit(plan, execution.evaluation(execution.parameters(), syntax), Runs::noRows));
    }

    /** Runs the write of a statement, and returns how many rows it wrote. */
    public long write(WriteExec plan, Syntax syntax) {
        return rowsWritten(open(plan, syntax));
    }

    /** Runs a write that has no parameters, and returns how many rows it wrote. */
    public long write(WriteExec plan) {
        return rowsWritten(open(plan));
    }

    /** Runs a write whose one {@link ExternalScanExec} reads the given rows, and returns how many it wrote. */
    public long write(WriteExec plan, Supplier<BatchReader> rows) {
        return rowsWritten(open(plan, rows));
    }

    /** Opens a plan whose one {@link ExternalScanExec} reads the given rows. */
    public BatchReader open(PhysicalPlan plan, Supplier<BatchReader> rows) {
        return services.runner().open(plan, admit(plan, execution.evaluation(), source -> rows.get()));
    }

    private Bindings admit(PhysicalPlan plan, EvaluationContext evaluation, Function<String, BatchReader> sources) {
        return admit(plan, PlanSize.traits(plan), evaluation, sources);
    }

    /** Waits until the plan may run, and gives what it needs. */
    private Bindings admit(
            PhysicalPlan plan,
            PlanSize.Traits traits,
            EvaluationContext evaluation,
            Function<String, BatchReader> sources) {
        Snapshot seen = execution.snapshot();
        cancel.progress().expect(() -> PlanSize.blocks(plan, seen));
        if (query != null) {
            query.admit(() -> PlanSize.isSmall(plan, seen, evaluation));
        }
        IdleResults idle = services.budgets().idleResults();
        if (idle.holdTooMuch() && !PlanSize.isSmall(plan, seen, evaluation)) {
            idle.makeRoom(cancel);
        }
        return bindings(traits, evaluation, sources);
    }

    private Bindings bindings(
            PlanSize.Traits traits, EvaluationContext evaluation, Function<String, BatchReader> sources) {
        cancel.check();
        AttachedAccess others = execution.attached();
        BatchShape shape = BatchShape.of(
                traits.width(),
                execution.settings(),
                services.budgets().shared().limit());
        int batchRows = shape.rows();
        return new Bindings(
                execution.snapshot(),
                transaction,
                evaluation,
                scan -> {
                    if (scan.attached() != null) {
                        return others.scan(scan.attached(), evaluation, batchRows);
                    }
                    if (SystemSchemas.supplies(scan)) {
                        return execution.system().scan(scan, evaluation, batchRows);
                    }
                    return scan.files() == null
                            ? sources.apply(scan.source())
                            : execution.files().open(scan.source(), scan.files(), evaluation);
                },
                (scan, keys) -> SystemSchemas.supplies(scan)
                        ? execution.system().lookUp(scan, keys.get(0), batchRows)
                        : others.lookups(evaluation, batchRows).open(scan, keys),
                execution.memory(),
                cancel,
                traits.drawsNumbers() ? 1 : shape.threads(),
                batchRows);
    }

    private static BatchReader noRows(String source) {
        throw new IllegalArgumentException("nothing supplies the rows of " + source);
    }

    private static long rowsWritten(BatchReader result) {
        try (result) {
            return ((LongVector) Objects.requireNonNull(result.next()).flatColumn(0)).values()[0];
        }
    }
}
