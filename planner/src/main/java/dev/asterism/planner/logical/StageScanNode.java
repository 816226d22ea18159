package dev.asterism.planner.logical;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Reads some columns of an earlier stage of the statement, each known by its place among them. */
public final class StageScanNode extends SourceNode<Integer> {
    public final int stage;

    /** Those of all the stage's columns. */
    public final List<DataType> types;

    public StageScanNode(RelOptCluster cluster, int stage, List<DataType> types, List<Definition<Integer>> columns) {
        super(cluster, columns);
        this.stage = stage;
        this.types = types;
    }

    @Override
    public PlanNode reading(List<Definition<Integer>> others) {
        return new StageScanNode(getCluster(), stage, types, others);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
