package dev.asterism.calcite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** An order, a limit, or both. */
final class AsterismSort extends Sort implements AsterismRel {
    AsterismSort(
            RelTraitSet traits, RelNode input, RelCollation order, @Nullable RexNode offset, @Nullable RexNode fetch) {
        super(input.getCluster(), traits, input, order, offset, fetch);
    }

    /** The clauses; nothing if a key would not sort the same. */
    static Optional<Sql> clauses(Sort node, IntFunction<Sql> inputs) {
        List<Optional<Sql>> clauses = new ArrayList<>();
        List<RelFieldCollation> keys = node.getCollation().getFieldCollations();
        if (!keys.isEmpty()) {
            clauses.add(Sql.<RelFieldCollation>all(keys, key -> key(node, key, inputs))
                    .map(order -> Sql.of(" ORDER BY %s", Sql.join(", ", order))));
        }
        Scalars scalars = new Scalars(node, inputs);
        if (node.fetch != null) {
            clauses.add(scalars.write(node.fetch).map(count -> Sql.of(" LIMIT %s", count)));
        }
        if (node.offset != null) {
            clauses.add(scalars.write(node.offset).map(count -> Sql.of(" OFFSET %s", count)));
        }
        return Sql.<Optional<Sql>>all(clauses, clause -> clause).map(all -> Sql.join("", all));
    }

    @Override
    public Sort copy(
            RelTraitSet traits, RelNode input, RelCollation order, @Nullable RexNode offset, @Nullable RexNode fetch) {
        return new AsterismSort(traits, input, order, offset, fetch);
    }

    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return AsterismRel.cost(planner, 1);
    }

    @Override
    public Select select(Select.Aliases aliases) {
        Select rows = AsterismRel.input(input, Select.Stage.FILTERED, aliases);
        return rows.finish(rows.columns(), clauses(this, rows.columns()::get).orElseThrow());
    }

    private static Optional<Sql> key(Sort node, RelFieldCollation key, IntFunction<Sql> inputs) {
        String direction = (key.direction.isDescending() ? " DESC" : "")
                + (key.nullDirection == RelFieldCollation.NullDirection.FIRST ? " NULLS FIRST" : " NULLS LAST");
        return Family.of(node.getRowType()
                        .getFieldList()
                        .get(key.getFieldIndex())
                        .getType())
                .sortKey(inputs.apply(key.getFieldIndex()))
                .map(value -> Sql.of("%s" + direction, value));
    }
}
