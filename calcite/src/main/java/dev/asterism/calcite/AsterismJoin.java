package dev.asterism.calcite;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;

final class AsterismJoin extends Join implements AsterismRel {
    static final Set<JoinRelType> KINDS = Set.of(
            JoinRelType.INNER,
            JoinRelType.LEFT,
            JoinRelType.RIGHT,
            JoinRelType.FULL,
            JoinRelType.SEMI,
            JoinRelType.ANTI);

    AsterismJoin(RelTraitSet traits, RelNode left, RelNode right, RexNode condition, JoinRelType kind) {
        super(left.getCluster(), traits, List.of(), left, right, condition, Set.of(), kind);
    }

    @Override
    public Join copy(
            RelTraitSet traits,
            RexNode condition,
            RelNode left,
            RelNode right,
            JoinRelType kind,
            boolean semiJoinDone) {
        return new AsterismJoin(traits, left, right, condition, kind);
    }

    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return AsterismRel.cost(planner, 1);
    }

    @Override
    public Select select(Select.Aliases aliases) {
        Select first = side(left, joinType.generatesNullsOnLeft(), aliases);
        Select second = side(right, joinType.generatesNullsOnRight(), aliases);
        Sql on = new Scalars(this, Select.concat(first.columns(), second.columns())::get)
                .write(condition)
                .orElseThrow();
        if (joinType.projectsRight()) {
            return first.join(joinType.name(), second, on);
        }
        Sql matches =
                second.where(on).selecting(Select.Stage.FILTERED, List.of()).sql();
        return first.where(Sql.of(joinType == JoinRelType.SEMI ? "EXISTS (%s)" : "NOT EXISTS (%s)", matches));
    }

    private static Select side(RelNode input, boolean padded, Select.Aliases aliases) {
        return AsterismRel.input(input, padded ? Select.Stage.TABLE : Select.Stage.FILTERED, aliases);
    }
}
