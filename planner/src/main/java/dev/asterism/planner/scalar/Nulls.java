package dev.asterism.planner.scalar;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.WindowNode;
import java.util.BitSet;
import java.util.List;

/** What can be proved about NULLs. Every answer errs towards false. */
public final class Nulls {
    private Nulls() {}

    /** Whether a condition is never true for a row in which all these columns are NULL. */
    public static boolean rejects(Expression condition, BitSet nullColumns) {
        if (condition instanceof And) {
            return condition.operands().stream().anyMatch(operand -> rejects(operand, nullColumns));
        } else if (condition instanceof Or) {
            return condition.operands().stream().allMatch(operand -> rejects(operand, nullColumns));
        } else if (condition instanceof Not not && not.operand() instanceof IsNull test) {
            return isNull(test.operand(), nullColumns);
        } else if (condition instanceof Comparison comparison
                && comparison.left() instanceof Coalesce choice
                && choice.operands().size() == 2
                && isNull(choice.operands().get(0), nullColumns)) {
            // As in coalesce(total, 0) > 0.
            Expression ofDefault =
                    new Comparison(comparison.relation(), choice.operands().get(1), comparison.right());
            return Terms.FALSE.equals(Simplifier.simplifyRoot(ofDefault)) || rejects(ofDefault, nullColumns);
        }
        return isNull(condition, nullColumns);
    }

    private static boolean isNull(Expression expression, BitSet nullColumns) {
        if (expression instanceof Column column) {
            return nullColumns.get(column.channel());
        } else if (expression instanceof In in) {
            return isNull(in.value(), nullColumns);
        }
        boolean strict = expression instanceof Cast
                || expression instanceof Not
                || (expression instanceof Comparison comparison && comparison.relation() != Relation.NOT_DISTINCT)
                || (expression instanceof Call call && FunctionCatalog.isStrict(call.function()));
        return strict && expression.operands().stream().anyMatch(operand -> isNull(operand, nullColumns));
    }

    /** Whether an expression has a value whenever these columns do. */
    public static boolean isNeverNull(Expression expression, BitSet notNullColumns) {
        if (expression instanceof Column column) {
            return notNullColumns.get(column.channel());
        } else if (expression instanceof Literal literal) {
            return literal.value() != null;
        } else if (expression instanceof IsNull
                || (expression instanceof Comparison comparison && comparison.relation() == Relation.NOT_DISTINCT)) {
            return true;
        } else if (expression instanceof Coalesce) {
            return expression.operands().stream().anyMatch(operand -> isNeverNull(operand, notNullColumns));
        }
        return (expression instanceof Expression.Condition || expression instanceof Cast)
                && expression.operands().stream().allMatch(operand -> isNeverNull(operand, notNullColumns));
    }

    /** The ids of the output columns that hold no NULL. */
    public static BitSet notNullColumns(PlanNode plan) {
        BitSet columns = new BitSet();
        if (plan instanceof ScanNode scan) {
            scan.columns.forEach(
                    each -> columns.set(each.column().channel(), !each.value().nullable()));
        } else if (plan instanceof FilterNode filter) {
            columns.or(notNullColumns(filter.input()));
            addRejected(filter.conditions, columns);
        } else if (plan instanceof JoinNode join && join.kind == JoinKind.INNER) {
            join.inputs().forEach(input -> columns.or(notNullColumns(input)));
            addRejected(join.conditions, columns);
        } else if (plan instanceof JoinNode join && (join.kind == JoinKind.RIGHT || join.kind == JoinKind.FULL)) {
            return columns;
        } else if (plan instanceof AggregateNode aggregate) {
            BitSet input = notNullColumns(aggregate.input());
            aggregate.commonKeys().forEach(key -> columns.set(key.column().channel(), isNeverNull(key.value(), input)));
        } else if (plan instanceof JoinNode
                || plan instanceof ComputeNode
                || plan instanceof BarrierNode
                || plan instanceof SortNode
                || plan instanceof WindowNode
                || plan instanceof ExpandNode) {
            columns.or(notNullColumns(plan.input()));
            columns.and(plan.outputIds());
        }
        return columns;
    }

    private static void addRejected(List<Expression> conditions, BitSet columns) {
        for (Expression condition : conditions) {
            Columns.ids(condition).stream().forEach(id -> {
                BitSet column = new BitSet();
                column.set(id);
                if (rejects(condition, column)) {
                    columns.set(id);
                }
            });
        }
    }
}
