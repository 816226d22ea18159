package dev.asterism.planner.scalar;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Columns;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reasons about conditions that select rows, for which unknown is as good as false. */
public final class Conditions {
    private Conditions() {}

    /** The conjuncts of a simple condition; none when it is true, and {@code FALSE} alone when it cannot be. */
    public static List<Expression> split(Expression condition) {
        List<Expression> conjuncts = Expressions.conjuncts(unknownAsFalse(condition));
        return conjuncts.equals(List.of(Terms.TRUE)) ? List.of() : conjuncts;
    }

    /** Simplifies conditions that have been rewritten or put together, dropping repeats. */
    public static List<Expression> simplify(List<Expression> conditions) {
        return conditions.isEmpty() ? conditions : split(Simplifier.simplify(Terms.and(conditions)));
    }

    /** The same conditions, simplified, once some of their columns are replaced. */
    public static List<Expression> replace(List<Expression> conditions, Map<Integer, Expression> replacements) {
        return simplify(conditions.stream()
                .map(each -> Columns.replace(each, replacements))
                .toList());
    }

    private static Expression unknownAsFalse(Expression condition) {
        if (Terms.isNull(condition)) {
            return Terms.FALSE;
        } else if (condition instanceof Coalesce
                && condition.operands().size() == 2
                && Terms.FALSE.equals(condition.operands().get(1))) {
            return unknownAsFalse(condition.operands().get(0));
        } else if (condition instanceof And) {
            return Connectives.and(condition.operands().stream()
                    .map(Conditions::unknownAsFalse)
                    .toList());
        } else if (condition instanceof Or or) {
            Expression nullSafe = asNotDistinct(or);
            return nullSafe != null
                    ? nullSafe
                    : Connectives.or(or.operands().stream()
                            .map(Conditions::unknownAsFalse)
                            .toList());
        }
        return condition;
    }

    /** Recognizes {@code a = b OR (a IS NULL AND b IS NULL)}, which tools write for a key. */
    private static @Nullable Expression asNotDistinct(Or or) {
        for (int i = 0; or.operands().size() == 2 && i < 2; i++) {
            if (or.operands().get(i) instanceof Comparison equality
                    && equality.relation() == Relation.EQUAL
                    && or.operands().get(1 - i) instanceof And both
                    && both.operands().size() == 2
                    && both.operands().containsAll(List.of(new IsNull(equality.left()), new IsNull(equality.right())))
                    && !equality.left().equals(equality.right())
                    && !Evaluators.isVolatile(equality)) {
                return new Comparison(Relation.NOT_DISTINCT, equality.left(), equality.right());
            }
        }
        return null;
    }

    /**
     * What a condition implies about some columns alone: {@code a = 1 OR a = 2} from {@code (a = 1 AND b = 3) OR (a = 2
     * AND b = 4)}. The result is harmless, and {@code TRUE} when nothing follows.
     */
    public static Expression implied(Expression condition, BitSet columns) {
        if (condition instanceof And || condition instanceof Or) {
            List<Expression> parts = condition.operands().stream()
                    .map(operand -> implied(operand, columns))
                    .toList();
            return condition instanceof And ? Connectives.and(parts) : Connectives.or(parts);
        }
        return Columns.readsOnly(condition, columns) && Terms.isHarmless(condition) ? condition : Terms.TRUE;
    }
}
