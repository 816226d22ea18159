package dev.asterism.calcite;

import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;

final class AsterismFilter extends Filter implements AsterismRel {
    AsterismFilter(RelTraitSet traits, RelNode input, RexNode condition) {
        super(input.getCluster(), traits, input, condition);
    }

    @Override
    public Filter copy(RelTraitSet traits, RelNode input, RexNode condition) {
        return new AsterismFilter(traits, input, condition);
    }

    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return AsterismRel.cost(planner, 1);
    }

    @Override
    public Select select(Select.Aliases aliases) {
        Select rows = AsterismRel.input(input, Select.Stage.FILTERED, aliases);
        return rows.where(
                new Scalars(this, rows.columns()::get).write(condition).orElseThrow());
    }
}
