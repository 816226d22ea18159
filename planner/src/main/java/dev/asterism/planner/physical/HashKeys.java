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
import java.util.Objects;

/** Brings the two sides of each key to one layout and scale, as a hash table needs, without changing which rows match. */
final class HashKeys {
    private HashKeys() {}

    static JoinCondition align(JoinCondition condition) {
        List<JoinCondition.Key> keys = new ArrayList<>();

        for (JoinCondition.Key key : condition.keys()) {
            DataType left = key.left().type();
            DataType right = key.right().type();
            if (left.kind() == TypeKind.NULL || right.kind() == TypeKind.NULL) {
                keys.add(convert(key, left.kind() == TypeKind.NULL ? right : left));
            } else if (key.isAligned()) {
                keys.add(key);
            } else {
                keys.add(convert(key, Objects.requireNonNull(TypeRules.commonType(left, right))));
            }
        }
        return new JoinCondition(keys, condition.residual());
    }

    static List<JoinKey> bind(List<JoinCondition.Key> keys, Channels probe, Channels build) {
        return keys.stream()
                .map(key -> new JoinKey(probe.channelOf(key.left()), build.channelOf(key.right()), key.nullsMatch()))
                .toList();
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
