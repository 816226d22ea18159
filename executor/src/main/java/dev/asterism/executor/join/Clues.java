package dev.asterism.executor.join;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.Or;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKind;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a join's residual condition offers an index: alternatives that each have an equality, or else bounds.
 *
 * @param alternatives the equalities of each branch of an {@code OR}
 * @param bounds at most two inequalities
 */
record Clues(List<List<Clue>> alternatives, List<Clue> bounds) {
    static final Clues NONE = new Clues(List.of(), List.of());

    static Clues of(JoinKind kind, @Nullable Expression residual, int probeWidth) {
        // A mark join must also see the pairs for which the condition is unknown.
        if (kind == JoinKind.MARK) {
            return NONE;
        }
        for (Expression conjunct : Expressions.conjuncts(residual)) {
            List<List<Clue>> branches = branches(conjunct)
                    .map(branch -> clues(branch, probeWidth, Clue::isEquality))
                    .toList();
            if (branches.size() > 1 && branches.stream().noneMatch(List::isEmpty)) {
                return new Clues(branches, List.of());
            }
        }
        return new Clues(List.of(), bestPair(clues(residual, probeWidth, Clue::isBound)));
    }

    private static Stream<Expression> branches(Expression condition) {
        if (condition instanceof In in) {
            return in.candidates().stream().map(candidate -> new Comparison(Relation.EQUAL, in.value(), candidate));
        }
        return condition instanceof Or ? condition.operands().stream().flatMap(Clues::branches) : Stream.of(condition);
    }

    private static List<Clue> clues(@Nullable Expression condition, int probeWidth, Predicate<Clue> wanted) {
        return Expressions.conjuncts(condition).stream()
                .flatMap(conjunct -> Stream.ofNullable(Clue.of(conjunct, probeWidth)))
                .filter(wanted)
                .toList();
    }

    /** Two bounds of one value, as {@code BETWEEN} has, are likely to leave the fewest rows. */
    private static List<Clue> bestPair(List<Clue> bounds) {
        for (int second = 1; second < bounds.size(); second++) {
            Clue other = bounds.get(second);
            for (Clue first : bounds.subList(0, second)) {
                if (first.build().equals(other.build()) || first.probe().equals(other.probe())) {
                    return List.of(first, other);
                }
            }
        }
        return bounds.subList(0, Math.min(2, bounds.size()));
    }

    boolean isEmpty() {
        return alternatives.isEmpty() && bounds.isEmpty();
    }
}
