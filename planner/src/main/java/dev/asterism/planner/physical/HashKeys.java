package dev.asterism.planner.physical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/** Brings the two sides of each key to one layout and scale, as a hash table needs, without changing which rows match. */
final class HashKeys {
    private HashKeys() {}

    static JoinCondition align(JoinCondition condition) {
        List<JoinCondition.Key> keys = new ArrayList<>();
        List<Expression> residual = new ArrayList<>();
        for (JoinCondition.Key key : condition.keys()) {
            DataType left = key.left().type();
            DataType right = key.right().type();
            if (left.kind() == TypeKind.NULL || right.kind() == TypeKind.NULL) {
                keys.add(convert(key, left.kind() == TypeKind.NULL ? right : left));
            } else if (key.isAligned()) {
                keys.add(key);
            } else {
                int digits = Math.max(wholeDigits(left), wholeDigits(right));
                int scale = Math.max(left.scale(), right.scale());
                if (digits + scale <= DataType.MAX_PRECISION) {
                    keys.add(convert(key, DataType.decimal(digits + scale, scale)));
                } else {
                    // No type holds both. Equal values round alike, so the rounded ones find the candidates.
                    keys.add(convert(
                            key, DataType.decimal(DataType.MAX_PRECISION, Math.min(left.scale(), right.scale()))));
                    residual.add(key.condition());
                }
            }
        }
        residual.addAll(condition.residual());
        return new JoinCondition(keys, residual);
    }

    static List<JoinKey> bind(List<JoinCondition.Key> keys, Channels probe, Channels build) {
        return keys.stream()
                .map(key -> new JoinKey(probe.channelOf(key.left()), build.channelOf(key.right()), key.nullsMatch()))
                .toList();
    }

    private static int wholeDigits(DataType exact) {
        DataType decimal = TypeRules.asDecimal(exact);
        return decimal.precision() - decimal.scale();
    }

    private static JoinCondition.Key convert(JoinCondition.Key key, DataType type) {
        return new JoinCondition.Key(convert(key.left(), type), convert(key.right(), type), key.nullsMatch());
    }

    private static Expression convert(Expression value, DataType type) {
        DataType own = value.type();
        boolean fits = own.kind() != TypeKind.NULL && own.layout() == type.layout() && own.scale() == type.scale();
        return fits ? value : Terms.cast(value, type);
    }
}
