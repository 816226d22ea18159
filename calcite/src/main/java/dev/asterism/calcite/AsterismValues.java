package dev.asterism.calcite;

import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexLiteral;

/** Constant rows. Calcite turns a long {@code IN} list into a join with these. */
final class AsterismValues extends Values implements AsterismRel {
    AsterismValues(RelTraitSet traits, Values values) {
        super(values.getCluster(), values.getRowType(), values.getTuples(), traits);
    }

    static Optional<List<Sql>> rows(Values values) {
        return Sql.<List<RexLiteral>>all(
                values.getTuples(),
                row -> Sql.<RexLiteral>all(row, Constants::literal)
                        .map(fields -> Sql.of("(%s)", Sql.join(", ", fields))));
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new AsterismValues(traits, this);
    }

    /** More than in Calcite, so that they are sent only to meet a table. */
    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return planner.getCostFactory().makeCost(tuples.size() + 1, 0, 0);
    }

    @Override
    public Select select(Select.Aliases aliases) {
        Sql rows = Sql.of("VALUES %s", Sql.join(", ", rows(this).orElseThrow()));
        return Select.over(rows, getRowType().getFieldCount(), aliases);
    }
}
