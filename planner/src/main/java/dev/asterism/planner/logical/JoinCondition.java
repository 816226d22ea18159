package dev.asterism.planner.logical;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The conditions of a join, parted into the equalities that a hash table can serve and the rest. */
public record JoinCondition(List<Key> keys, List<Expression> residual) {
    /** An equality between an expression over the left input and one over the right. */
    public record Key(Expression left, Expression right, boolean nullsMatch) {
        public Expression condition() {
            return new Comparison(nullsMatch ? Relation.NOT_DISTINCT : Relation.EQUAL, left, right);
        }

        /** Whether the two sides have one layout and scale, so that they hash alike as they are. */
        public boolean isAligned() {
            return left.type().layout() == right.type().layout()
                    && left.type().scale() == right.type().scale();
        }

        public Key swapped() {
            return new Key(right, left, nullsMatch);
        }
    }

    public static JoinCondition of(List<Expression> conditions, BitSet left, BitSet right) {
        List<Key> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (Expression condition : conditions) {
            Key key = key(condition, left, right);
            if (key == null) {
                residual.add(condition);
            } else {
                keys.add(key);
            }
        }
        return new JoinCondition(keys, residual);
    }

    /** The condition as a key, or null when it is not one. */
    public static @Nullable Key key(Expression condition, BitSet left, BitSet right) {
        if (!(condition instanceof Comparison comparison)
                || (comparison.relation() != Relation.EQUAL && comparison.relation() != Relation.NOT_DISTINCT)) {
            return null;
        }
        BitSet first = Columns.ids(comparison.left());
        BitSet second = Columns.ids(comparison.right());
        if (first.isEmpty() || second.isEmpty() || Evaluators.isVolatile(condition)) {
            return null;
        }
        Key key = new Key(comparison.left(), comparison.right(), comparison.relation() == Relation.NOT_DISTINCT);
        if (Columns.contains(left, first) && Columns.contains(right, second)) {
            return key;
        }
        return Columns.contains(right, first) && Columns.contains(left, second) ? key.swapped() : null;
    }

    public JoinCondition swapped() {
        return new JoinCondition(keys.stream().map(Key::swapped).toList(), residual);
    }

    public List<Expression> leftKeys() {
        return keys.stream().map(Key::left).toList();
    }

    public List<Expression> rightKeys() {
        return keys.stream().map(Key::right).toList();
    }
}
