package dev.asterism.planner.scalar;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Cast;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.planner.limit.Watch;
import dev.asterism.storage.error.AsterismException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Folds constants and brings expressions to a normal form, keeping their types and three-valued logic. A constant that
 * fails is left as it is, so that it raises its error only if a row reaches it.
 */
public final class Simplifier {
    /** Only asked whether to stop, since what depends on the context is not folded. */
    private static final EvaluationContext NO_CONTEXT =
            new EvaluationContext(List.of(), ZoneOffset.UTC, Instant.EPOCH, "", "", Watch::check);

    private Simplifier() {}

    public static Expression simplify(Expression expression) {
        if (expression instanceof Expression.Leaf) {
            return expression;
        }
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : expression.operands()) {
            operands.add(simplify(operand));
        }
        return simplifyRoot(expression.withOperands(operands));
    }

    /** Simplifies an expression whose operands are simple already. */
    public static Expression simplifyRoot(Expression expression) {
        Watch.step();
        if (expression instanceof And) {
            return Connectives.and(expression.operands());
        } else if (expression instanceof Or) {
            return Connectives.or(expression.operands());
        } else if (expression instanceof Not not) {
            return Connectives.not(not.operand());
        } else if (expression instanceof Case) {
            return branches(expression);
        } else if (expression instanceof Coalesce) {
            return coalesce(expression);
        } else if (expression instanceof Cast cast
                && (cast.operand().type().equals(cast.type()) || Terms.isNull(cast.operand()))) {
            return Terms.cast(cast.operand(), cast.type());
        }
        Expression folded = fold(expression);
        if (Memberships.isOfConstant(folded) && folded.operands().get(1) instanceof Literal) {
            return Memberships.asList(folded, NO_CONTEXT);
        }
        return folded instanceof Comparison comparison ? Comparisons.simplify(comparison) : folded;
    }

    private static Expression fold(Expression expression) {
        if (expression instanceof Expression.Leaf) {
            return expression;
        }
        for (Expression operand : expression.operands()) {
            if (!(operand instanceof Literal)) {
                return expression;
            }
        }
        if (Evaluators.isVolatile(expression) || Evaluators.dependsOnContext(expression)) {
            return expression;
        }
        try {
            return new Literal(Evaluators.constant(expression, NO_CONTEXT), expression.type());
        } catch (AsterismException failure) {
            Watch.check();
            return expression;
        }
    }

    private static Expression branches(Expression choice) {
        List<Expression> operands = choice.operands();
        List<Expression> kept = new ArrayList<>();
        Expression otherwise = operands.get(operands.size() - 1);
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            if (Terms.TRUE.equals(operands.get(i))) {
                otherwise = operands.get(i + 1);
                break;
            }
            if (!(operands.get(i) instanceof Literal)) {
                kept.addAll(operands.subList(i, i + 2));
            }
        }
        kept.add(otherwise);
        return kept.size() == 1 ? otherwise : choice.withOperands(kept);
    }

    private static Expression coalesce(Expression coalesce) {
        List<Expression> kept = new ArrayList<>();
        for (Expression operand : coalesce.operands()) {
            if (!Terms.isNull(operand)) {
                kept.add(operand);
                if (Nulls.isNeverNull(operand, new BitSet())) {
                    break;
                }
            }
        }
        if (kept.isEmpty()) {
            return new Literal(null, coalesce.type());
        }
        return kept.size() == 1 ? kept.get(0) : coalesce.withOperands(kept);
    }
}
