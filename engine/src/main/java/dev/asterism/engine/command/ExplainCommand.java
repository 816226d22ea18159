package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.executor.explain.PlanPrinter;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code EXPLAIN}: the physical plan, a node to a row. */
record ExplainCommand(Statement.Explain explain) implements TextReport {
    @Override
    public List<String> labels() {
        return List.of("plan");
    }

    @Override
    public Shape describe(Execution execution) {
        return new Shape(
                columns(), Commands.of(explain.statement()).describe(execution).parameterTypes());
    }

    @Override
    public List<List<@Nullable Object>> rows(Execution execution) {
        if (explain.analyze()) {
            throw AsterismException.unsupported("EXPLAIN ANALYZE");
        }
        PhysicalPlan plan = explain.statement() instanceof Statement.Insert insert
                ? execution.plan(insert, execution.parameters()).write()
                : execution.plan((Statement.Query) explain.statement()).plan();
        return PlanPrinter.lines(plan).stream().map(line -> BoxedRows.row(line)).toList();
    }
}
