package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.error.AsterismException;
import java.util.ArrayList;
import java.util.List;

/** Computes the operands of a condition that have one value throughout a run, such as {@code current_setting('app.region')}. */
final class RunConstants {
    private RunConstants() {}

    /**
     * A comparison or a list with literals in the place of such operands. What could have failed in them then no longer keeps
     * the condition from the filters that are fastest. An operand that does fail stays, and raises its error if a row reaches it.
     */
    static Expression folded(Expression condition, EvaluationContext context) {
        if (!(condition instanceof Expression.Comparison || condition instanceof Expression.In)) {
            return condition;
        }
        List<Expression> operands = new ArrayList<>(condition.operands());
        boolean changed = false;
        for (int i = 0; i < operands.size(); i++) {
            Expression operand = operands.get(i);
            if (operand instanceof Expression.Leaf
                    || !Expressions.channels(operand).isEmpty()
                    || Evaluators.isVolatile(operand)) {
                continue;
            }
            try {
                operands.set(i, new Expression.Literal(Evaluators.constant(operand, context), operand.type()));
                changed = true;
            } catch (AsterismException failure) {
                return condition;
            }
        }
        return changed ? condition.withOperands(operands) : condition;
    }
}
