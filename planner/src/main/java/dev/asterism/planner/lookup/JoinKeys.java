package dev.asterism.planner.lookup;

import dev.asterism.executor.evaluate.Memberships;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.function.TypeRules;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The equalities of a join that can be looked up in the table on its right, by that table's column. */
final class JoinKeys {
    private final JoinNode join;
    private final FilteredTable table;
    private final Map<Column, JoinCondition.Key> keys = new LinkedHashMap<>();
    private final Map<Column, Expression> conditions = new HashMap<>();

    JoinKeys(JoinNode join, FilteredTable table) {
        this.join = join;
        this.table = table;
        BitSet left = join.left().outputIds();
        BitSet stored = table.scan().outputIds();
        for (Expression condition : join.conditions) {
            JoinCondition.Key key = JoinCondition.key(condition, left, stored);
            if (key != null && !key.nullsMatch() && key.right() instanceof Column column) {
                JoinCondition.Key aligned = aligned(key.left(), column);
                if (aligned != null && keys.putIfAbsent(column, aligned) == null) {
                    conditions.put(column, condition);
                }
            }
        }
    }

    /** The keys for the leading columns of an index, where constants fill the gaps; none if the join gives none. */
    List<JoinCondition.Key> leading(List<Column> columns) {
        List<JoinCondition.Key> found = new ArrayList<>();
        for (Column column : columns) {
            JoinCondition.Key key = keys.containsKey(column) ? keys.get(column) : constant(column);
            if (key == null) {
                break;
            }
            found.add(key);
        }
        return columns.subList(0, found.size()).stream().anyMatch(keys::containsKey) ? found : List.of();
    }

    List<JoinCondition.Key> where(Predicate<Column> usable) {
        return keys.keySet().stream().filter(usable).map(keys::get).toList();
    }

    /** The join's conditions that looking up these keys does not settle. */
    List<Expression> residual(List<JoinCondition.Key> used) {
        List<Expression> residual = new ArrayList<>(join.conditions);
        used.forEach(key -> residual.remove(conditions.get((Column) key.right())));
        return residual;
    }

    private JoinCondition.@Nullable Key constant(Column column) {
        for (Expression condition : table.conditions()) {
            List<Expression> values = Prefixes.candidates(column, condition);
            if (values.size() == 1 && !Memberships.isOfConstant(condition) && Terms.isHarmless(values.get(0))) {
                return aligned(values.get(0), column);
            }
        }
        return null;
    }

    /** Null if the value cannot take the column's layout and scale without loss. */
    private static JoinCondition.@Nullable Key aligned(Expression value, Column column) {
        DataType own = value.type();
        DataType wanted = column.type();
        JoinCondition.Key key = new JoinCondition.Key(value, column, false);
        if (key.isAligned()) {
            return own.kind() == TypeKind.NULL ? null : key;
        }
        if (own.kind().isExact() && wanted.kind() == TypeKind.NUMERIC) {
            return new JoinCondition.Key(Terms.cast(value, wanted), column, false);
        }
        if (!own.kind().isExact() || !wanted.kind().isExact() || own.scale() > wanted.scale()) {
            return null;
        }
        int digits = wanted.layout() == Layout.LONG ? DataType.MAX_SHORT_PRECISION : DataType.MAX_PRECISION;
        boolean fits = TypeRules.asDecimal(own).precision() - own.scale() + wanted.scale() <= digits;
        return fits
                ? new JoinCondition.Key(Terms.cast(value, DataType.decimal(digits, wanted.scale())), column, false)
                : null;
    }
}
