package dev.asterism.calcite;

import java.util.List;
import org.apache.calcite.plan.DeriveMode;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.PhysicalNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Pair;
import org.jspecify.annotations.Nullable;

/**
 * A node that Asterism runs. It is a physical node, so Calcite's own rules leave it alone. Only a sort promises an order.
 *
 * <p>Asterism plans the whole tree again, so the shape of the tree hardly matters, and each node costs next to nothing.
 */
interface AsterismRel extends PhysicalNode {
    double COST = 1e-5;

    Select select(Select.Aliases aliases);

    /** The query of an input, at a stage that the caller can add its clause to. */
    static Select input(RelNode input, Select.Stage latest, Select.Aliases aliases) {
        return ((AsterismRel) input).select(aliases).atMost(latest, aliases);
    }

    static RelOptCost cost(RelOptPlanner planner, int parts) {
        return planner.getCostFactory().makeCost(COST * parts, 0, 0);
    }

    @Override
    default @Nullable Pair<RelTraitSet, List<RelTraitSet>> passThroughTraits(RelTraitSet required) {
        return null;
    }

    @Override
    default DeriveMode getDeriveMode() {
        return DeriveMode.PROHIBITED;
    }
}
