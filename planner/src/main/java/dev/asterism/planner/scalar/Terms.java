package dev.asterism.planner.scalar;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expression.Parameter;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.Columns;
import dev.asterism.storage.type.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** Builds small expressions and answers simple questions about them. */
public final class Terms {
    public static final Literal TRUE = new Literal(true, DataType.BOOLEAN);
    public static final Literal FALSE = new Literal(false, DataType.BOOLEAN);
    public static final Literal UNKNOWN = new Literal(null, DataType.BOOLEAN);

    /** Past this size an expression is not copied to its uses, or nested queries would double it at each level. */
    private static final int LARGEST_COPIED = 60;

    private Terms() {}

    public static Literal bigint(long value) {
        return new Literal(value, DataType.BIGINT);
    }

    public static Expression and(List<Expression> operands) {
        return operands.isEmpty() ? TRUE : operands.size() == 1 ? operands.get(0) : new And(List.copyOf(operands));
    }

    public static Expression or(List<Expression> operands) {
        return operands.isEmpty() ? FALSE : operands.size() == 1 ? operands.get(0) : new Or(List.copyOf(operands));
    }

    public static Expression notNull(Expression value) {
        return new Not(new IsNull(value));
    }

    /** False where the condition is unknown. */
    public static Expression isTrue(Expression condition) {
        return new Coalesce(List.of(condition, FALSE), DataType.BOOLEAN);
    }

    /** For each position, that the two values are equal or both NULL. */
    public static List<Expression> notDistinct(List<? extends Expression> left, List<? extends Expression> right) {
        return IntStream.range(0, left.size())
                .<Expression>mapToObj(i -> new Comparison(Relation.NOT_DISTINCT, left.get(i), right.get(i)))
                .toList();
    }

    public static Expression cast(Expression value, DataType type) {
        if (value.type().equals(type)) {
            return value;
        }
        return isNull(value) ? new Literal(null, type) : new Cast(value, type, false);
    }

    public static AggregateCall aggregate(String function, DataType type, Expression... arguments) {
        return new AggregateCall(function, List.of(arguments), false, null, List.of(), type);
    }

    public static boolean isNull(Expression expression) {
        return expression instanceof Literal literal && literal.value() == null;
    }

    /** Whether an expression has one value throughout a run. */
    public static boolean isConstant(Expression expression) {
        return expression instanceof Literal
                || expression instanceof Parameter
                || (Columns.ids(expression).isEmpty() && !Evaluators.isVolatile(expression));
    }

    /** Whether evaluating an expression once more, or for rows that the query never asked about, can do no harm. */
    public static boolean isHarmless(Expression expression) {
        return !Evaluators.canFail(expression) && !Evaluators.isVolatile(expression);
    }

    /** Whether it depends on the row if an expression fails. A part that is constant, such as a date's text, does not count. */
    public static boolean failsOnSomeRows(Expression expression) {
        return Evaluators.canFail(expression) && Evaluators.canFail(withConstantsGiven(expression));
    }

    private static Expression withConstantsGiven(Expression expression) {
        if (expression instanceof Expression.Leaf) {
            return expression;
        }
        List<Expression> operands =
                expression.operands().stream().map(Terms::withConstantsGiven).toList();
        return operands.stream().allMatch(each -> each instanceof Literal || each instanceof Parameter)
                        && isConstant(expression)
                ? new Parameter(0, expression.type())
                : expression.withOperands(operands);
    }

    /** A value where a condition holds. Elsewhere it is NULL, and is not evaluated. */
    public static Expression onlyIf(Expression condition, Expression value) {
        return new Case(List.of(condition, value, new Literal(null, value.type())), value.type());
    }

    /** Whether an expression may be written out at each of its uses. */
    public static boolean isCopyable(Expression expression) {
        return expression instanceof Expression.Leaf
                || (size(expression) <= LARGEST_COPIED && !Evaluators.isVolatile(expression));
    }

    private static int size(Expression expression) {
        int size = 1;
        for (Expression operand : expression.operands()) {
            size += size(operand);
        }
        return size;
    }
}
