package dev.asterism.planner.physical;

import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.AttachedRead.Agreement;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the part of a condition that another database can test without losing a row that passes here. */
final class AttachedFilters {
    private final AttachedRead read;

    private AttachedFilters(AttachedRead read) {
        this.read = read;
    }

    /** The read, with as much of a condition on its channels as means the same on the other side. */
    static AttachedRead push(AttachedRead read, Expression condition) {
        return read.withFilter(new AttachedFilters(read).implied(condition, false));
    }

    /** What must be true there when the condition is true here, or when it is false if negated; null for nothing. */
    private @Nullable Expression implied(Expression condition, boolean negated) {
        if (condition instanceof Not not) {
            return implied(not.operand(), !negated);
        }
        if (condition instanceof And || condition instanceof Or) {
            boolean all = (condition instanceof And) != negated;
            List<Expression> parts = new ArrayList<>();
            for (Expression operand : condition.operands()) {
                Expression part = implied(operand, negated);
                if (part != null) {
                    parts.add(part);
                } else if (!all) {
                    return null;
                }
            }
            return parts.isEmpty() ? null : all ? Terms.and(parts) : Terms.or(parts);
        }
        return agrees(condition, negated) ? (negated ? new Not(condition) : condition) : null;
    }

    private boolean agrees(Expression test, boolean negated) {
        Agreement forEquality = negated ? Agreement.ORDER : Agreement.EQUALITY;
        if (test instanceof IsNull isNull) {
            return has(isNull.operand(), Agreement.EQUALITY);
        } else if (test instanceof In in) {
            return has(in.value(), forEquality) && in.candidates().stream().allMatch(Terms::isConstant);
        } else if (Memberships.isOfConstant(test)) {
            return has(test.operands().get(0), forEquality);
        } else if (test instanceof Comparison comparison) {
            return comparison.relation() != Relation.NOT_DISTINCT
                    && has(comparison.left(), comparison.relation() == Relation.EQUAL ? forEquality : Agreement.ORDER)
                    && (Terms.isConstant(comparison.right())
                            || (has(comparison.left(), Agreement.ORDER) && has(comparison.right(), Agreement.ORDER)));
        }
        return has(test, Agreement.ORDER);
    }

    private boolean has(Expression value, Agreement needed) {
        return value instanceof Column column
                && read.columns().get(column.channel()).agreement().compareTo(needed) >= 0;
    }
}
