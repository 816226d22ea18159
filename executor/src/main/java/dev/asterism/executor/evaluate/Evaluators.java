package dev.asterism.executor.evaluate;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.Casts;
import dev.asterism.executor.function.FunctionCatalog;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Values;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes evaluators, and says what a planner may do with an expression. Making one evaluates nothing. */
public final class Evaluators {
    private Evaluators() {}

    public static Evaluator evaluator(Expression expression, EvaluationContext context) {
        return new ExpressionCompiler(context).evaluator(expression);
    }

    public static Selector selector(Expression condition, EvaluationContext context) {
        return new ExpressionCompiler(context).selector(condition, true);
    }

    /** The boxed value of an expression that uses no column. */
    public static @Nullable Object constant(Expression expression, EvaluationContext context) {
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        return Values.read(
                expression.type(),
                evaluator(expression, context).evaluate(Batch.of(1)).flatten(),
                0);
    }

    /** False only when no row can raise an error. */
    public static boolean canFail(Expression expression) {
        return anyPart(expression, part -> {
            if (part instanceof Expression.Cast cast) {
                return Casts.canFail(cast.operand().type(), cast.type(), cast.assignment());
            }
            return part instanceof Expression.Call call
                    && FunctionCatalog.resolve(call).canFail();
        });
    }

    /** Whether evaluating twice for one row may give two values. */
    public static boolean isVolatile(Expression expression) {
        return anyPart(
                expression,
                part -> part instanceof Expression.Call call && FunctionCatalog.isVolatile(call.function()));
    }

    /** Whether the value depends on the time zone, the time, the user or a parameter, and so on the run. */
    public static boolean dependsOnContext(Expression expression) {
        return anyPart(expression, part -> {
            if (part instanceof Expression.Cast cast) {
                return Casts.dependsOnZone(cast.operand().type(), cast.type())
                        || Casts.readsCatalog(cast.operand().type(), cast.type());
            }
            return part instanceof Expression.Parameter
                    || (part instanceof Expression.Call call
                            && FunctionCatalog.resolve(call).dependsOnContext());
        });
    }

    /** Whether the value depends on more of the run than its time zone. */
    public static boolean readsSession(Expression expression) {
        return anyPart(
                expression,
                part -> part instanceof Expression.Parameter
                        || (part instanceof Expression.Cast cast
                                && Casts.readsCatalog(cast.operand().type(), cast.type()))
                        || (part instanceof Expression.Call call
                                && FunctionCatalog.resolve(call).readsSession()));
    }

    private static boolean anyPart(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression operand : expression.operands()) {
            if (anyPart(operand, test)) {
                return true;
            }
        }
        return false;
    }
}
