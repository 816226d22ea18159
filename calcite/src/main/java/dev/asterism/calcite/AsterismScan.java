package dev.asterism.calcite;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.metadata.RelMetadataQuery;

final class AsterismScan extends TableScan implements AsterismRel {
    private final AsterismTable source;

    AsterismScan(RelOptCluster cluster, RelTraitSet traits, RelOptTable table, AsterismTable source) {
        super(cluster, traits, List.of(), table);
        this.source = source;
    }

    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return AsterismRel.cost(planner, 1);
    }

    @Override
    public Select select(Select.Aliases aliases) {
        return source.select(aliases.next());
    }
}
