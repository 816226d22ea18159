package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;

/** Reads some columns of rows that exist outside the tree. {@code T} says where a column's values are found there. */
public abstract sealed class SourceNode<T> extends PlanNode
        permits AttachedScanNode, FileScanNode, ScanNode, SharedScanNode, StageScanNode, SystemScanNode {
    public final List<Definition<T>> columns;

    SourceNode(RelOptCluster cluster, List<Definition<T>> columns) {
        super(cluster);
        this.columns = columns;
    }

    /** The same source, of which other columns are read. */
    public abstract PlanNode reading(List<Definition<T>> others);

    @Override
    public List<Column> output() {
        return Definition.columns(columns);
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return reading(substitution.define(columns, UnaryOperator.identity()));
    }
}
