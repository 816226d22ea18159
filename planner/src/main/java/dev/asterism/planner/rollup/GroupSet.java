package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Values;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some of a rollup's groups, as a list of values for each key, so that scans can test for them. It also holds the groups
 * that mix the values of those that were added.
 */
public final class GroupSet {
    /** A key with more values is not tested at all. */
    private static final int MOST_VALUES = 1 << 10;

    private final List<DataType> types;
    private final List<Set<@Nullable Object>> values = new ArrayList<>();
    private boolean isEmpty = true;

    public GroupSet(RollupShape shape) {
        types = Expressions.types(shape.keys());
        types.forEach(type -> values.add(new LinkedHashSet<>()));
    }

    /** Adds the group of each row, whose first columns are the keys. */
    public void add(Batch rows) {
        isEmpty &= rows.rowCount() == 0;
        for (int key = 0; key < types.size(); key++) {
            Set<@Nullable Object> known = values.get(key);
            FlatVector column = rows.flatColumn(key);
            for (int row = 0; row < rows.rowCount() && known.size() <= MOST_VALUES; row++) {
                known.add(Values.read(types.get(key), column, row));
            }
        }
    }

    public boolean isEmpty() {
        return isEmpty;
    }

    /** What a row must pass to be in one of the groups. The list starts with an expression for each key. */
    public List<Expression> conditions(List<? extends Expression> keys) {
        return IntStream.range(0, types.size())
                .filter(key -> values.get(key).size() <= MOST_VALUES)
                .mapToObj(key -> among(keys.get(key), values.get(key)))
                .toList();
    }

    private static Expression among(Expression key, Set<@Nullable Object> values) {
        List<Expression> listed = values.stream()
                .filter(Objects::nonNull)
                .<Expression>map(value -> new Literal(value, key.type()))
                .toList();
        List<Expression> ways = new ArrayList<>();
        if (!listed.isEmpty()) {
            ways.add(new In(key, listed));
        }
        if (values.contains(null)) {
            ways.add(new IsNull(key));
        }
        return Terms.or(ways);
    }
}
