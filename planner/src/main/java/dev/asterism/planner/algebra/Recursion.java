package dev.asterism.planner.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** {@code WITH RECURSIVE}: the left input is the seed, and the right the step, which reads a {@link WorkTable}. */
public final class Recursion extends BiRel {
    private final int tableId;
    private final boolean distinct;

    public Recursion(RelNode seed, RelNode step, int tableId, boolean distinct, RelDataType rowType) {
        super(seed.getCluster(), seed.getCluster().traitSet(), seed, step);
        this.tableId = tableId;
        this.distinct = distinct;
        this.rowType = rowType;
    }

    public int tableId() {
        return tableId;
    }

    public boolean distinct() {
        return distinct;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Recursion(inputs.get(0), inputs.get(1), tableId, distinct, getRowType());
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", tableId).item("distinct", distinct);
    }
}
