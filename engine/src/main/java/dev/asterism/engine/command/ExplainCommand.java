package dev.asterism.engine.command;

import dev.asterism.engine.access.Visibility;
import dev.asterism.engine.execution.Execution;
import dev.asterism.engine.execution.WritePlan;
import dev.asterism.engine.rollup.RollupReads;
import dev.asterism.engine.system.BoxedRows;
import dev.asterism.executor.explain.PlanPrinter;
import dev.asterism.executor.explain.Step;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.PlanSummary;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code EXPLAIN}: the physical plan, a node to a row or as one JSON document. {@code ANALYZE} also runs it. */
record ExplainCommand(Statement.Explain explain) implements TextReport {
    @Override
    public List<String> labels() {
        return List.of("plan");
    }

    @Override
    public Shape describe(Execution execution) {
        prepare(execution);
        return new Shape(
                columns(),
                Commands.of(explain.statement()).command().describe(execution).parameterTypes());
    }

    @Override
    public List<List<@Nullable Object>> rows(Execution execution) {
        prepare(execution);
        if (explain.statement() instanceof Statement.Query query) {
            PlannedQuery planned = execution.plans().ofQuery(query);
            return rows(planned.plan(), planned.summary(), corrections(planned, execution), execution);
        }
        WritePlan planned = execution.plans().ofWrite(explain.statement());
        return rows(planned.write(), planned.summary(), List.of(), execution);
    }

    private List<List<@Nullable Object>> rows(
            PhysicalPlan plan, PlanSummary summary, List<String> moreNotes, Execution execution) {
        Step root = Step.of(
                plan,
                explain.analyze() ? execution.runs().analyze(plan, Commands.syntaxOf(explain.statement())) : null);
        List<String> notes = new ArrayList<>(summary.notes());
        notes.addAll(moreNotes);
        if (!Visibility.showsTexts(
                summary.access(), execution.catalog(), execution.guard().rights())) {
            root = withOnlyTotals(root, withoutDetails(root));
            notes = new ArrayList<>(
                    List.of(
                            "Only the kinds of the steps are shown, since the rest would tell of a view or a policy that this role does not own"));
        } else if (explain.analyze() && summary.access().hidesRows()) {
            root = withOnlyTotals(root, Step.of(plan, null));
            notes.add(
                    "The figures of the steps are left out, since they would count rows that are hidden from this role");
        }
        if (explain.format() == Statement.ExplainFormat.JSON) {
            return List.of(BoxedRows.row(PlanJson.text(root, notes, explain.rules() ? summary.rules() : null)));
        }
        List<String> lines = new ArrayList<>(PlanPrinter.lines(root));
        notes.forEach(note -> lines.add("Note: " + note));
        if (explain.rules()) {
            summary.rules().forEach(rule -> lines.add("Rule: " + rule));
        }
        return lines.stream().map(line -> BoxedRows.row(line)).toList();
    }

    private void prepare(Execution execution) {
        if (!explain.analyze()) {
            execution.onlyExplain();
        }
    }

    private static Step withoutDetails(Step step) {
        return new Step(
                step.node(),
                List.of(),
                List.of(),
                List.of(),
                step.inputs().stream().map(ExplainCommand::withoutDetails).toList());
    }

    private static Step withOnlyTotals(Step measured, Step planned) {
        List<Step.Fact> totals = measured.figures().stream()
                .filter(figure -> Set.of("rows", "time_ms").contains(figure.name()))
                .toList();
        return new Step(planned.node(), planned.details(), totals, List.of(), planned.inputs());
    }

    /** Under {@code ANALYZE}, how much of each rollup's answer came from base rows. */
    private List<String> corrections(PlannedQuery planned, Execution execution) {
        RollupReads reads = execution.rollups();
        return reads == null || !explain.analyze() || planned.summary().access().hidesRows()
                ? List.of()
                : planned.rollups().uses().stream()
                        .map(RollupChoice.Use::rollup)
                        .distinct()
                        .map(rollup -> "Rollup %s was corrected from %d base rows"
                                .formatted(rollup.table().name(), reads.baseRowsRead(rollup)))
                        .toList();
    }
}
