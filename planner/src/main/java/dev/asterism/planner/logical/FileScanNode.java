package dev.asterism.planner.logical;

import dev.asterism.planner.schema.FileRelation;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Reads some columns of files, each known by its place among them. */
public final class FileScanNode extends SourceNode<Integer> {
    public final FileRelation relation;

    public FileScanNode(RelOptCluster cluster, FileRelation relation, List<Definition<Integer>> columns) {
        super(cluster, columns);
        this.relation = relation;
    }

    @Override
    public PlanNode reading(List<Definition<Integer>> others) {
        return new FileScanNode(getCluster(), relation, others);
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
