package dev.asterism.calcite;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

final class AsterismProject extends Project implements AsterismRel {
    AsterismProject(RelTraitSet traits, RelNode input, List<? extends RexNode> outputs, RelDataType rowType) {
        super(input.getCluster(), traits, List.of(), input, outputs, rowType, Set.of());
    }

    @Override
    public Project copy(RelTraitSet traits, RelNode input, List<RexNode> outputs, RelDataType rowType) {
        return new AsterismProject(traits, input, outputs, rowType);
    }

    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return AsterismRel.cost(planner, 1);
    }

    @Override
    public Select select(Select.Aliases aliases) {
        Select rows = AsterismRel.input(input, Select.Stage.FILTERED, aliases);
        boolean computes = !exps.stream().allMatch(RexInputRef.class::isInstance);
        return rows.selecting(
                computes ? Select.Stage.COMPUTED : rows.stage(),
                new Scalars(this, rows.columns()::get).write(exps).orElseThrow());
    }
}
