package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** Reads {@code x = ANY (array)} as {@code IN} once the array is known, so that it is served as a list would be. */
public final class Memberships {
    private Memberships() {}

    /** Whether a condition is {@code = ANY} of an array that is the same throughout a run. */
    public static boolean isOfConstant(Expression condition) {
        return condition instanceof Call call
                && call.function().equals(Relation.EQUAL.anyFunction())
                && Expressions.channels(call.operands().get(1)).isEmpty()
                && !Evaluators.isVolatile(call.operands().get(1));
    }

    /** The list that such a condition is in a run. Any other stays as it is, as does one whose array fails. */
    public static Expression asList(Expression condition, EvaluationContext context) {
        if (!isOfConstant(condition)) {
            return condition;
        }
        Expression array = condition.operands().get(1);
        List<Expression> candidates;
        try {
            candidates = elements(array, context);
        } catch (AsterismException raisedAgainIfARowNeedsIt) {
            return condition;
        }
        return candidates.isEmpty()
                ? new Literal(false, DataType.BOOLEAN)
                : new In(condition.operands().get(0), candidates);
    }

    /** A literal for each element of a constant array. One that is NULL compares as a single NULL does. */
    public static List<Expression> elements(Expression array, EvaluationContext context) {
        DataType type = ArrayType.elementOf(array.type());
        return Evaluators.constant(array, context) instanceof List<?> elements
                ? elements.stream()
                        .<Expression>map(element -> new Literal(element, type))
                        .toList()
                : List.of(new Literal(null, type));
    }
}
