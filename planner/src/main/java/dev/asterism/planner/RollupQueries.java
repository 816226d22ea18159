package dev.asterism.planner;

import dev.asterism.planner.bind.Binding;
import dev.asterism.planner.bind.Parameters;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.rollup.Mismatch;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.planner.rollup.RollupShapes;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.planner.syntax.LiftedLiterals;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.storage.catalog.ViewDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the shapes of rollups in queries. */
public final class RollupQueries {
    private static final OptimizerOptions EVERY_RULE =
            new OptimizerOptions(Set.of(), true, true, List.of(), Hints.NONE, null);

    private RollupQueries() {}

    /** The shape of a view over all rows, whoever may see them. It throws a {@link Mismatch} if there is none. */
    public static RollupShape shapeOf(ViewDefinition view, PlanningContext context) {
        Binding binding = new Binding(
                Planner.namespace(context, Authority.UNRESTRICTED), Parameters.none(), LiftedLiterals.none(), true);
        return Planner.withinStack(() -> RollupShapes.ofView(
                Optimizer.forMatching(binding.plan(binding.view(view).rows()), EVERY_RULE)));
    }

    /** For each aggregate of a query that no rollup answers, the shape of one that would, if there is any. */
    public static List<RollupShape> wantedBy(
            Statement.Query query, PlanningContext context, RollupChoice.@Nullable Offer rollups) {
        QueryTree tree = (QueryTree) query.syntax();
        Binding binding = Planner.binding(tree, context);
        List<RollupShape> wanted = new ArrayList<>();
        addWanted(
                Planner.withinStack(() -> Optimizer.forMatching(
                        binding.plan(binding.query(tree).rows()), Planner.options(tree, context, rollups))),
                wanted);
        wanted.removeIf(shape -> shape.tableIds().stream()
                .anyMatch(id -> context.snapshot().catalog().findTable(id).isEmpty()));
        return wanted;
    }

    private static void addWanted(PlanNode plan, List<RollupShape> wanted) {
        if (plan instanceof AggregateNode aggregate) {
            try {
                wanted.add(RollupShapes.wantedBy(aggregate));
                return;
            } catch (Mismatch none) {
                // One further down may have a shape.
            }
        }
        plan.inputs().forEach(input -> addWanted(input, wanted));
    }
}
