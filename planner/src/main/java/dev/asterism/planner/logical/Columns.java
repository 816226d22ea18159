package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.In;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.limit.Watch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sets of column ids, and the columns in expressions. */
public final class Columns {
    private Columns() {}

    /** The ids of the columns that the expressions read. */
    public static BitSet ids(Collection<? extends Expression> expressions) {
        Watch.step();
        BitSet ids = new BitSet();
        for (Expression expression : expressions) {
            collect(expression, ids);
        }
        return ids;
    }

    public static BitSet ids(Expression expression) {
        Watch.step();
        BitSet ids = new BitSet();
        collect(expression, ids);
        return ids;
    }

    private static void collect(Expression expression, BitSet ids) {
        if (expression instanceof Column column) {
            ids.set(column.channel());
        } else if (expression instanceof In in) {
            collect(in.value(), ids);
        } else {
            for (Expression operand : expression.operands()) {
                collect(operand, ids);
            }
        }
    }

    /** Whether an expression reads no column but these, which a constant does. */
    public static boolean readsOnly(Expression expression, BitSet ids) {
        return contains(ids, ids(expression));
    }

    public static boolean readsAny(Expression expression, BitSet ids) {
        return ids(expression).intersects(ids);
    }

    public static boolean contains(BitSet whole, BitSet part) {
        for (int id = part.nextSetBit(0); id >= 0; id = part.nextSetBit(id + 1)) {
            if (!whole.get(id)) {
                return false;
            }
        }
        return true;
    }

    public static BitSet union(BitSet first, BitSet second) {
        BitSet union = (BitSet) first.clone();
        union.or(second);
        return union;
    }

    /** Replaces the columns whose ids are in the map, and leaves the others. */
    public static Expression replace(Expression expression, Map<Integer, ? extends Expression> replacements) {
        return Expressions.replaceColumns(expression, column -> {
            Expression replacement = replacements.get(column.channel());
            return replacement == null ? column : replacement;
        });
    }

    /** Pairs columns with their replacements by position. */
    public static Map<Integer, Expression> mapping(List<Column> columns, List<? extends Expression> replacements) {
        Map<Integer, Expression> mapping = new HashMap<>();
        for (int i = 0; i < columns.size(); i++) {
            mapping.put(columns.get(i).channel(), replacements.get(i));
        }
        return mapping;
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
