package dev.asterism.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** The rows that the last round added to the enclosing {@link Recursion} of the same id. */
public final class WorkTable extends AbstractRelNode {
    private final int tableId;

    public WorkTable(RelOptCluster cluster, int tableId, RelDataType rowType) {
        super(cluster, cluster.traitSet());
        this.tableId = tableId;
        this.rowType = rowType;
    }

    public int tableId() {
        return tableId;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new WorkTable(getCluster(), tableId, getRowType());
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", tableId);
    }
}
