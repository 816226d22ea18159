package dev.asterism.planner.optimize;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.lookup.UnusedHints;
import dev.asterism.planner.order.JoinOrder;
import dev.asterism.planner.physical.Lowering;
import dev.asterism.planner.rewrite.Aliases;
import dev.asterism.planner.rewrite.ColumnTrimmer;
import dev.asterism.planner.rewrite.HiddenRows;
import dev.asterism.planner.rewrite.RepeatedAggregates;
import dev.asterism.planner.rewrite.SharedPlanUses;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.rule.Planning;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Takes one statement's tree through each {@link Phase} of rules and the passes between them, and lowers it. */
public final class Optimizer {
    private final StatementPlan statement;
    private final SharedPlans shared;
    private final Planning planning;
    private final SharedPlanUses uses = new SharedPlanUses();

    /**
     * A physical plan, and how it came about.
     *
     * @param notes for people: each join that was removed or left out of a star, with the reason
     * @param rules the names of the rules that fired
     * @param constants what must be evaluated before the plan runs
     */
    public record Result(
            PhysicalPlan plan,
            List<PhysicalPlan> stages,
            List<String> notes,
            List<String> rules,
            List<Expression> constants) {
        /** A plan that needed no optimizer. */
        public static Result of(PhysicalPlan plan) {
            return new Result(plan, List.of(), List.of(), List.of(), List.of());
        }
    }

    private Optimizer(StatementPlan statement, OptimizerOptions options) {
        this.statement = statement;
        this.shared = statement.shared();
        this.planning = new Planning(statement, options);
    }

    /** The plan has a channel for each field of the statement's rows. */
    public static Result optimize(StatementPlan statement, OptimizerOptions options) {
        return new Optimizer(statement, options).plan();
    }

    /** A statement's own tree, with its aggregates in the form in which they are matched against rollups, or answered by them. */
    public static PlanNode forMatching(StatementPlan statement, OptimizerOptions options) {
        Projection rows = statement.rows();
        return new Optimizer(statement, options).withRollups(rows.plan(), Columns.ids(rows.fields()));
    }

    private Result plan() {
        List<Projection> roots = new ArrayList<>(statement.roots());
        roots.replaceAll(rows -> rows.withPlan(sharing(simplify(rows.plan(), Columns.ids(rows.fields())))));
        roots.forEach(rows -> uses.addReader(rows.plan()));
        // A shared plan is simplified after its readers, which say what they want of it.
        for (int id = shared.count() - 1; id >= 0; id--) {
            if (uses.isRead(id)) {
                List<Expression> conditions = planning.options.optionalRules() ? uses.conditions(id) : List.of();
                shared.replace(id, simplify(FilterNode.of(shared.get(id), conditions), uses.columns(id)));
                uses.addReader(shared.get(id));
            }
        }
        // It is arranged before them, since their estimates depend on its own.
        List<PlanNode> arranged = new ArrayList<>();
        for (int id = 0; id < shared.count(); id++) {
            if (uses.isRead(id)) {
                shared.replace(id, arrange(shared.get(id), uses.columns(id)));
                arranged.add(shared.get(id));
            }
        }
        roots.replaceAll(rows -> rows.withPlan(arrange(rows.plan(), Columns.ids(rows.fields()))));
        roots.forEach(rows -> arranged.add(rows.plan()));
        UnusedHints.report(arranged, planning);
        List<PhysicalPlan> lowered =
                roots.stream().map(new Lowering(shared, uses)::lower).toList();
        int stages = statement.stages().size();
        return new Result(
                lowered.get(stages),
                lowered.subList(0, stages),
                planning.notes(),
                planning.firedRules(),
                planning.constants());
    }

    /** Does what is worth doing whatever the data. */
    private PlanNode simplify(PlanNode written, BitSet needed) {
        return trimmedAfter(Phase.GROUP_KEYS, withRollups(written, needed), needed);
    }

    private PlanNode sharing(PlanNode plan) {
        return planning.options.optionalRules() ? RepeatedAggregates.share(plan, shared, planning.ids) : plan;
    }

    private PlanNode withRollups(PlanNode written, BitSet needed) {
        PlanNode plan = normalize(written, needed);
        PlanNode answered = planning.options.rollups() == null ? plan : Phase.ROLLUPS.run(plan, needed, planning);
        return answered.equals(plan) ? plan : normalize(answered, needed);
    }

    private PlanNode normalize(PlanNode written, BitSet needed) {
        PlanNode plan = ColumnTrimmer.trim(written, needed);
        PlanNode before;
        // A join that goes leaves conditions to push down and columns to trim, which may free another.
        do {
            before = trimmedAfter(Phase.CONDITIONS, plan, needed);
            plan = planning.options.optionalRules()
                    ? Aliases.resolve(trimmedAfter(Phase.JOIN_REMOVAL, before, needed), needed)
                    : before;
        } while (!plan.equals(before));
        return plan;
    }

    private PlanNode trimmedAfter(Phase phase, PlanNode plan, BitSet needed) {
        PlanNode result = phase.run(plan, needed, planning);
        return result.equals(plan) ? plan : ColumnTrimmer.trim(result, needed);
    }

    /** Makes the choices that depend on estimates. */
    private PlanNode arrange(PlanNode plan, BitSet needed) {
        PlanNode reduced = Phase.GROUP_ROWS.run(HiddenRows.withoutIdleBarriers(plan), needed, planning);
        PlanNode ordered = planning.options.optionalRules() && planning.options.columnStatistics()
                ? new JoinOrder(planning.estimator).apply(reduced)
                : reduced;
        return Phase.ACCESS.run(ordered, needed, planning);
    }
}
