package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;

/** Rows of expressions that read no column. */
public final class ValuesNode extends PlanNode {
    private final List<Column> output;
    public final List<List<Expression>> rows;

    public ValuesNode(RelOptCluster cluster, List<Column> output, List<List<Expression>> rows) {
        super(cluster);
        this.output = output;
        this.rows = rows;
    }

    /** One row of no columns. */
    public static ValuesNode unit(RelOptCluster cluster) {
        return new ValuesNode(cluster, List.of(), List.of(List.of()));
    }

    /** No rows, with the columns of another plan. */
    public static ValuesNode emptyLike(PlanNode plan) {
        return new ValuesNode(plan.getCluster(), plan.output(), List.of());
    }

    public static boolean isEmpty(PlanNode plan) {
        return plan instanceof ValuesNode values && values.rows.isEmpty();
    }

    public static boolean isUnit(PlanNode plan) {
        return plan instanceof ValuesNode values && values.output.isEmpty() && values.rows.size() == 1;
    }

    @Override
    public List<Column> output() {
        return output;
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new ValuesNode(
                getCluster(),
                substitution.define(output),
                rows.stream().map(substitution::read).toList());
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
