package dev.asterism.planner.scalar;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.planner.logical.Columns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Simplifies AND, OR and NOT over simple operands. An operand that can fail stays behind those that may guard it. */
final class Connectives {
    private Connectives() {}

    static Expression and(List<Expression> operands) {
        List<Expression> flat = flatten(operands, And.class, Terms.TRUE);
        return flat.contains(Terms.FALSE) ? Terms.FALSE : Terms.and(flat);
    }

    static Expression or(List<Expression> operands) {
        List<Expression> flat = flatten(operands, Or.class, Terms.FALSE);
        return flat.contains(Terms.TRUE) ? Terms.TRUE : factor(gatherLists(flat));
    }

    static Expression not(Expression operand) {
        if (operand instanceof Literal literal) {
            return literal.value() == null ? Terms.UNKNOWN : Terms.TRUE.equals(literal) ? Terms.FALSE : Terms.TRUE;
        } else if (operand instanceof Not not) {
            return not.operand();
        } else if (operand instanceof Comparison comparison) {
            return Comparisons.negate(comparison);
        } else if (operand instanceof And) {
            return or(operand.operands().stream().map(Connectives::not).toList());
        } else if (operand instanceof Or) {
            return and(operand.operands().stream().map(Connectives::not).toList());
        }
        return new Not(operand);
    }

    private static List<Expression> flatten(List<Expression> operands, Class<?> connective, Literal neutral) {
        Set<Expression> seen = new HashSet<>();
        List<Expression> flat = new ArrayList<>();
        for (Expression operand : operands) {
            for (Expression term : connective.isInstance(operand) ? operand.operands() : List.of(operand)) {
                if (!neutral.equals(term) && (seen.add(term) || Evaluators.isVolatile(term))) {
                    flat.add(term);
                }
            }
        }
        return flat;
    }

    /** Turns {@code x = 1 OR x = 2} into {@code x IN (1, 2)}, in the place of the first equality. */
    private static List<Expression> gatherLists(List<Expression> terms) {
        Map<Expression, Set<Expression>> lists = new HashMap<>();
        Map<Expression, Integer> positions = new HashMap<>();
        List<Expression> gathered = new ArrayList<>();
        for (Expression term : terms) {
            if (!isMembership(term)) {
                gathered.add(term);
                continue;
            }
            List<Expression> operands = term.operands();
            if (positions.putIfAbsent(operands.get(0), gathered.size()) == null) {
                gathered.add(term);
            }
            lists.computeIfAbsent(operands.get(0), value -> new LinkedHashSet<>())
                    .addAll(operands.subList(1, operands.size()));
        }
        lists.forEach((value, candidates) -> {
            if (candidates.size() > 1) {
                gathered.set(Objects.requireNonNull(positions.get(value)), new In(value, List.copyOf(candidates)));
            }
        });
        return gathered;
    }

    private static boolean isMembership(Expression term) {
        boolean listed = term instanceof In
                || (term instanceof Comparison comparison
                        && comparison.relation() == Relation.EQUAL
                        && Terms.isConstant(comparison.right())
                        && !Evaluators.canFail(comparison.right()));
        return listed && !Evaluators.isVolatile(term);
    }

    /** Turns {@code (a AND b) OR (a AND c)} into {@code a AND (b OR c)}, which may bare the key of a join. */
    private static Expression factor(List<Expression> terms) {
        if (terms.size() < 2) {
            return Terms.or(terms);
        }
        Set<Expression> common = new LinkedHashSet<>(Expressions.conjuncts(terms.get(0)));
        for (int i = 1; i < terms.size() && !common.isEmpty(); i++) {
            common.retainAll(Expressions.conjuncts(terms.get(i)));
        }
        common.removeIf(factor -> !Terms.isHarmless(factor));
        if (common.isEmpty()) {
            return Terms.or(terms);
        }
        List<Expression> rests = terms.stream()
                .map(term -> Terms.and(Expressions.conjuncts(term).stream()
                        .filter(each -> !common.contains(each))
                        .toList()))
                .toList();
        return and(Columns.concat(List.copyOf(common), List.of(or(rests))));
    }
}
