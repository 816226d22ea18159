package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.HeldRows;
import dev.asterism.engine.execution.WritePlan;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** An {@code INSERT}, {@code UPDATE}, {@code DELETE} or {@code MERGE} with {@code RETURNING}. */
record ReturningCommand(Statement statement) implements Command.WriteAndAnswer {
    @Override
    public Shape describe(Execution execution) {
        WritePlan plan = execution.plans().ofWrite(statement);
        return new Shape(plan.columns(), plan.parameterTypes());
    }

    @Override
    public Written run(Execution execution, HeldRows rows) {
        WritePlan plan = execution.plans().ofWrite(statement);
        return new Written(
                rows.addAll(execution.runs().open(plan.write(), Commands.syntaxOf(statement))), plan.columns());
    }

    /** A batch of single-row {@code VALUES} is one write, if it returns only columns of its table. */
    @Override
    public WrittenBatch runBatch(Execution execution, List<List<TypedValue>> parameterRows, HeldRows rows) {
        WritePlan plan = execution.plans().ofWrite(statement, parameterRows.get(0));
        Optional<ParameterRows> input = statement instanceof Statement.Insert insert
                        && plan.columns().stream().allMatch(column -> column.origin() != null)
                ? ParameterRows.of(execution, insert, parameterRows)
                : Optional.empty();
        if (input.isEmpty()) {
            return Command.WriteAndAnswer.super.runBatch(execution, parameterRows, rows);
        }
        WriteExec write = plan.write()
                .withInput(
                        new ExternalScanExec("parameters", plan.write().input().types()));
        rows.addAll(execution.runs().open(write, input::get));
        return new WrittenBatch(
                Collections.nCopies(parameterRows.size(), 1L), new Written(parameterRows.size(), plan.columns()));
    }
}
