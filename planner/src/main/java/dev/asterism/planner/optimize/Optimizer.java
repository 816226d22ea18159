package dev.asterism.planner.optimize;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.lookup.LookupRule;
import dev.asterism.planner.order.GroupReductionRule;
import dev.asterism.planner.order.JoinOrderRule;
import dev.asterism.planner.physical.Lowering;
import dev.asterism.planner.rewrite.AliasRule;
import dev.asterism.planner.rewrite.ColumnTrimRule;
import dev.asterism.planner.rewrite.DeterminedGroupsRule;
import dev.asterism.planner.rewrite.FilterPushDownRule;
import dev.asterism.planner.rewrite.SharedPlanUses;
import dev.asterism.planner.rewrite.TrivialInputRule;
import dev.asterism.planner.star.StarRule;
import dev.asterism.planner.translate.RelationTranslator;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;

/** Runs the phases in their fixed order: translate and decorrelate, rewrite, order joins, choose lookups, gather stars, lower. */
public final class Optimizer {
    private final OptimizerOptions options;
    private final ColumnIds ids = new ColumnIds();
    private final SharedPlans shared = new SharedPlans();
    private final SharedPlanUses uses = new SharedPlanUses();
    private final Consumer<String> notes;
    private final Estimator estimator;
    private final LookupRule lookups;

    private Optimizer(OptimizerOptions options, Consumer<String> notes) {
        this.notes = notes;
        this.options = options;
        this.estimator = new Estimator(shared, options.parameterEstimates());
        this.lookups =
                new LookupRule(estimator, ids, options.parameterEstimates(), options.hints(), options.optionalRules());
    }

    /** A plan with a channel for each field of a validated tree, whose subqueries are still expressions. Also reports, in a line for people, each join that was removed or left out of a star, with the reason. */
    public static PhysicalPlan optimize(RelNode query, OptimizerOptions options, Consumer<String> notes) {
        return new Optimizer(options, notes).plan(query);
    }

    private PhysicalPlan plan(RelNode query) {
        Projection result = new RelationTranslator(ids, shared, options.optionalRules()).relation(query);
        LogicalPlan main = rewrite(result.plan(), Columns.ids(result.fields()), List.of());
        // Readers come first, since they say what a shared plan must hold; for estimates it is the other way round.
        for (int id = shared.count() - 1; id >= 0; id--) {
            if (uses.isRead(id)) {
                List<Expression> conditions = options.optionalRules() ? uses.conditions(id) : List.of();
                shared.replace(id, rewrite(shared.get(id), uses.columns(id), conditions));
            }
        }
        for (int id = 0; id < shared.count(); id++) {
            if (uses.isRead(id)) {
                shared.replace(id, arrangeJoins(shared.get(id)));
            }
        }
        LogicalPlan arranged = arrangeJoins(main);
        lookups.reportUnusedHints(notes);
        return new Lowering(shared, uses).lower(result.withPlan(arranged));
    }

    /** Even without the optional rules, conditions must reach their joins: a product of tables would never finish. */
    private LogicalPlan rewrite(LogicalPlan written, BitSet needed, List<Expression> conditions) {
        FilterPushDownRule pushDown = new FilterPushDownRule(options.optionalRules());
        LogicalPlan plan = pushDown.apply(ColumnTrimRule.COLUMNS_ONLY.apply(written, needed), conditions);
        if (options.optionalRules()) {
            // What the first pass learns at the bottom of one input, the second carries into the others.
            plan = ColumnTrimRule.removingJoins(notes).apply(TrivialInputRule.apply(plan), needed);
            plan = DeterminedGroupsRule.apply(pushDown.apply(AliasRule.apply(plan, needed), List.of()));
            plan = ColumnTrimRule.COLUMNS_ONLY.apply(plan, needed);
        }
        uses.addReader(plan);
        return plan;
    }

    private LogicalPlan arrangeJoins(LogicalPlan plan) {
        if (!options.optionalRules()) {
            return lookups.apply(plan);
        }
        LogicalPlan ordered = lookups.apply(new JoinOrderRule(estimator)
                .apply(new GroupReductionRule(estimator, ids, lookups::isFoundByIndex).apply(plan)));
        return options.starRewrite() ? new StarRule(estimator, notes).apply(ordered) : ordered;
    }
}
