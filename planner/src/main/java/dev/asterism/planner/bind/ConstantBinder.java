package dev.asterism.planner.bind;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Binds what is evaluated once, when a run opens: limits and the offsets of frames. */
final class ConstantBinder {
    private ConstantBinder() {}

    static Expression bind(Binding binding, SqlNode expression, String clause) {
        Trees.refuseSubquery(expression, clause);
        if (Trees.contains(
                expression,
                node -> node instanceof SqlIdentifier name
                        && binding.functions().argument(name) == null)) {
            throw Problems.at(SqlState.INVALID_COLUMN_REFERENCE, clause + " cannot use a column", expression);
        }
        Expression value =
                new ExpressionBinder(binding, Scope.empty(binding, Environment.EMPTY), clause).bind(expression);
        if (readsColumn(value)) {
            throw Problems.unsupported("a column as the argument that a function uses in " + clause, expression);
        }
        return value;
    }

    private static boolean readsColumn(Expression value) {
        return value instanceof Expression.Column || value.operands().stream().anyMatch(ConstantBinder::readsColumn);
    }

    /** A number of rows, or null when none is written. A fraction is rounded. */
    static @Nullable Expression rowCount(Binding binding, @Nullable SqlNode expression, String clause) {
        if (expression == null) {
            return null;
        }
        Expression count = bind(binding, expression, clause);
        return binding.plans()
                .finish(
                        count.type().kind().isNumeric()
                                ? binding.coercions().coerce(count, DataType.BIGINT, expression)
                                : binding.coercions().require(count, DataType.BIGINT, clause, expression));
    }
}
