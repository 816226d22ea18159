package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** A column compared with a value that is known, and not NULL, once the run has opened. */
record ColumnComparison(Column column, Relation relation, Object value, DataType valueType) {
    /** Null when the condition has another form. */
    static @Nullable ColumnComparison of(Expression condition, EvaluationContext context) {
        if (!(condition instanceof Comparison comparison)) {
            return null;
        }
        ColumnComparison found = of(comparison.left(), comparison.relation(), comparison.right(), context);
        return found != null
                ? found
                : of(comparison.right(), comparison.relation().mirrored(), comparison.left(), context);
    }

    static @Nullable ColumnComparison of(
            Expression left, Relation relation, Expression right, EvaluationContext context) {
        if (!(withoutWidening(left) instanceof Column column)
                || !Expressions.channels(right).isEmpty()
                || Evaluators.isVolatile(right)) {
            return null;
        }
        Object value;
        try {
            value = Evaluators.constant(right, context);
        } catch (AsterismException e) {
            // The general filter raises this again, if a row ever reaches it.
            return null;
        }
        boolean beyondColumn = value instanceof Double && column.type().kind().isExact();
        return value == null || beyondColumn ? null : new ColumnComparison(column, relation, value, right.type());
    }

    /** Looks through a cast that changes no value's meaning. */
    private static Expression withoutWidening(Expression expression) {
        if (expression instanceof Cast cast) {
            DataType from = cast.operand().type();
            DataType to = cast.type();
            boolean widensNumber = from.kind().isExact()
                    && (to.kind() == TypeKind.NUMERIC || (to.kind().isExact() && to.scale() >= from.scale()))
                    && !Evaluators.canFail(cast);
            if (widensNumber || (from.kind() == TypeKind.DATE && to.kind() == TypeKind.TIMESTAMP)) {
                return cast.operand();
            }
        }
        return expression;
    }
}
