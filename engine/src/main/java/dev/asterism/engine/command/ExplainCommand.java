package dev.asterism.engine.command;

import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.executor.explain.PlanPrinter;
import dev.asterism.executor.explain.Step;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code EXPLAIN}: the physical plan, a node to a row or as one JSON document. {@code ANALYZE} also runs it. */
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
        if (explain.rules()) {
            throw AsterismException.unsupported("the EXPLAIN option RULES");
        }
        Statement statement = explain.statement();
        PlannedQuery planned = statement instanceof Statement.Query query ? execution.plan(query) : null;
        PhysicalPlan plan = planned != null
                ? planned.plan()
                : execution.planWrite(statement).write();
        List<String> notes = planned != null ? planned.notes() : List.of();
        Step root = Step.of(plan, explain.analyze() ? execution.analyze(plan, Commands.syntaxOf(statement)) : null);
        Stream<String> lines = switch (explain.format()) {
            case TEXT ->
                Stream.concat(PlanPrinter.lines(root).stream(), notes.stream().map(note -> "Note: " + note));
            case JSON -> Stream.of(PlanJson.text(root, notes));
        };
        return lines.map(line -> BoxedRows.row(line)).toList();
    }
}
