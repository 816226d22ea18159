package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.WriteExec;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.TypedValue;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** {@code INSERT}. */
record InsertCommand(Statement.Insert insert) implements Command.Write {
    @Override
    public Shape describe(Execution execution) {
        return new Shape(List.of(), execution.plans().ofWrite(insert).parameterTypes());
    }

    @Override
    public long run(Execution execution) {
        return execution.runs().write(execution.plans().ofWrite(insert).write(), insert.source());
    }

    /** A batch of single-row {@code VALUES} is one write, whose input is the parameters as columns. */
    @Override
    public long[] runBatch(Execution execution, List<List<TypedValue>> parameterRows) {
        Optional<ParameterRows> rows = ParameterRows.of(execution, insert, parameterRows);
        if (rows.isEmpty()) {
            return Command.Write.super.runBatch(execution, parameterRows);
        }
        WriteExec single =
                execution.plans().ofWrite(insert, parameterRows.get(0)).write();
        PhysicalPlan input = new ExternalScanExec("parameters", single.input().types());
        execution.runs().write(single.withInput(input), rows::get);
        long[] counts = new long[parameterRows.size()];
        Arrays.fill(counts, 1);
        return counts;
    }
}
