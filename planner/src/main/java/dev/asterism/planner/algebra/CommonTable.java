package dev.asterism.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/**
 * One use of a query of {@code WITH} that is used several times. Its input depends on nothing outside itself, so it may
 * be computed once for all the uses with this id, or once for each unless it must be shared.
 */
public final class CommonTable extends SingleRel {
    private final int tableId;
    private final boolean mustShare;

    public CommonTable(RelNode input, int tableId, boolean mustShare) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.tableId = tableId;
        this.mustShare = mustShare;
    }

    public int tableId() {
        return tableId;
    }

    /** Whether the query is volatile, so that every use must see the same rows. */
    public boolean mustShare() {
        return mustShare;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new CommonTable(sole(inputs), tableId, mustShare);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", tableId);
    }
}
