package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * An immutable node of a plan under optimization. Its expressions are the executor's, but the channel of a {@link
 * Column} is an id from {@link ColumnIds}, defined by exactly one node. The order of a node's output means nothing.
 */
public sealed interface LogicalPlan
        permits AggregateNode,
                AttachedScanNode,
                ComputeNode,
                ExternalScanNode,
                FileScanNode,
                FilterNode,
                JoinNode,
                LookupJoinNode,
                LookupNode,
                RecursionNode,
                ScanNode,
                SeriesNode,
                SharedScanNode,
                SortNode,
                StarNode,
                UnionNode,
                ValuesNode,
                WindowNode,
                WorkTableNode {
    List<Column> output();

    default List<LogicalPlan> inputs() {
        return List.of();
    }

    /** This node over other inputs, with every expression that it reads and every column that it defines replaced. */
    LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution);

    default BitSet outputIds() {
        return Columns.ids(output());
    }

    /** What this node itself evaluates. */
    default List<Expression> expressions() {
        List<Expression> expressions = new ArrayList<>();
        rebuild(inputs(), Substitution.reading(expression -> {
            expressions.add(expression);
            return expression;
        }));
        return expressions;
    }

    default LogicalPlan withInputs(List<LogicalPlan> inputs) {
        return rebuild(inputs, Substitution.NONE);
    }

    default LogicalPlan mapInputs(UnaryOperator<LogicalPlan> mapper) {
        return inputs().isEmpty()
                ? this
                : withInputs(inputs().stream().map(mapper).toList());
    }
}
