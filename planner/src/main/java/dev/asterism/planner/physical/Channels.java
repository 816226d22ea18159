package dev.asterism.planner.physical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Terms;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A physical plan, and the logical expression that each of its channels holds. */
record Channels(PhysicalPlan plan, List<Expression> layout) {
    static Channels of(PhysicalPlan plan, List<? extends Expression> layout) {
        return new Channels(plan, List.copyOf(layout));
    }

    /** Rewrites expressions from column ids to the channels of a layout. */
    private static Substitution binding(List<Expression> layout) {
        Map<Integer, Column> channels = new HashMap<>();
        for (int channel = layout.size() - 1; channel >= 0; channel--) {
            if (layout.get(channel) instanceof Column column) {
                channels.put(column.channel(), new Column(channel, column.type()));
            }
        }
        return Substitution.reading(expression -> Expressions.replaceColumns(
                expression, column -> Objects.requireNonNull(channels.get(column.channel()), column::toString)));
    }

    /** The AND of conditions, over the channels of a layout; null if there are none. */
    static @Nullable Expression condition(List<Expression> conditions, List<Expression> layout) {
        return conditions.isEmpty() ? null : binding(layout).read(Terms.and(conditions));
    }

    /** What the channels of a join hold. */
    static List<Expression> joined(JoinNode join, Channels left, Channels right) {
        return switch (join.kind) {
            case INNER, LEFT, RIGHT, FULL -> Columns.concat(left.layout, right.layout);
            case SEMI, ANTI -> left.layout;
            case RIGHT_SEMI, RIGHT_ANTI -> right.layout;
            case MARK, EXISTS -> Columns.concat(left.layout, List.of(Objects.requireNonNull(join.mark)));
        };
    }

    Substitution binding() {
        return binding(layout);
    }

    int channelOf(Expression value) {
        return layout.indexOf(value);
    }

    /** Exactly these values, in this order. */
    Channels select(List<? extends Expression> values) {
        List<Expression> wanted = List.copyOf(values);
        return wanted.equals(layout)
                ? this
                : new Channels(Fusion.project(plan, binding().read(wanted)), wanted);
    }

    /** The needed columns and a channel for each key, and nothing else: what an operator that holds rows should get. */
    Channels only(BitSet needed, List<Expression> keys) {
        Set<Expression> values = new LinkedHashSet<>();
        Set<Expression> keySet = new HashSet<>(keys);
        for (Expression value : layout) {
            if (value instanceof Column column && (needed.get(column.channel()) || keySet.contains(column))) {
                values.add(column);
            }
        }
        values.addAll(keys);
        return select(List.copyOf(values));
    }

    /** As {@link #only}, but a scan is left bare where it can be, since it reads no column that is not used. */
    Channels streaming(BitSet needed, List<Expression> keys) {
        return plan instanceof ScanExec && layout.containsAll(keys) ? this : only(needed, keys);
    }
}
