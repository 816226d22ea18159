package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.scalar.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The input of an aggregate, laid flat: relations that are joined in turn, and conditions on the result. Computed columns
 * are written out where they are used, so the order and the nesting of the joins no longer show.
 */
final class JoinedRows {
    /** One relation. The conditions of an inner join are not here but among those on the result. */
    record Part(PlanNode rows, JoinKind kind, List<Expression> on) {
        boolean isInner() {
            return kind == JoinKind.INNER;
        }

        boolean scans(long tableId) {
            return rows instanceof ScanNode scan && scan.table.id() == tableId && (isInner() || kind == JoinKind.LEFT);
        }
    }

    final List<Part> parts = new ArrayList<>();
    final List<Expression> conditions = new ArrayList<>();
    private final Map<Integer, Expression> computed = new HashMap<>();
    private final List<Expression> guards = new ArrayList<>();
    private boolean hasBarrier;

    JoinedRows(AggregateNode aggregate) {
        if (Plans.isVolatile(aggregate)) {
            throw new Mismatch("a volatile function is used");
        }
        add(aggregate.input());
        for (int place = 0; place < parts.size(); place++) {
            narrow(place);
        }
    }

    /** Whether conditions that can fail must stay off some rows that other conditions drop. */
    boolean hasBarrier() {
        return hasBarrier;
    }

    /** The conditions that stand below a barrier. None of them can fail. */
    List<Expression> guards() {
        return guards;
    }

    Expression inline(Expression expression) {
        return Columns.replace(expression, computed);
    }

    private List<Expression> inline(List<Expression> expressions) {
        return expressions.stream().map(this::inline).toList();
    }

    private void add(PlanNode node) {
        if (node instanceof FilterNode filter) {
            add(filter.input());
            conditions.addAll(inline(filter.conditions));
        } else if (node instanceof ComputeNode compute) {
            add(compute.input());
            compute.computed.forEach(this::define);
        } else if (node instanceof BarrierNode) {
            int first = conditions.size();
            add(node.input());
            hasBarrier = true;
            guards.addAll(conditions.subList(first, conditions.size()));
            if (guards.stream().anyMatch(Terms::failsOnSomeRows)) {
                throw new Mismatch("conditions that can fail must keep their order");
            }
        } else if (node instanceof JoinNode join && join.kind == JoinKind.INNER) {
            join.inputs().forEach(this::add);
            conditions.addAll(inline(join.conditions));
        } else if (node instanceof JoinNode join
                && List.of(JoinKind.LEFT, JoinKind.SEMI, JoinKind.ANTI).contains(join.kind)) {
            add(join.left());
            List<Expression> on = inline(join.conditions);
            parts.add(
                    join.kind == JoinKind.LEFT
                                    && join.right() instanceof FilterNode filter
                                    && filter.input() instanceof ScanNode
                            ? new Part(filter.input(), join.kind, Columns.concat(filter.conditions, on))
                            : new Part(join.right(), join.kind, on));
        } else {
            parts.add(new Part(node, JoinKind.INNER, List.of()));
        }
    }

    private void define(Definition<Expression> column) {
        Expression value = inline(column.value());
        if (!Terms.isCopyable(value)) {
            throw new Mismatch("a computed column is too large to compare");
        }
        computed.put(column.column().channel(), value);
    }

    /** A left join that always finds its row is an inner join. */
    private void narrow(int place) {
        Part part = parts.get(place);
        if (part.kind() == JoinKind.LEFT && part.rows() instanceof ScanNode scan) {
            Reference reference = Reference.to(scan, part.on(), parts);
            if (reference != null
                    && reference.isAssured()
                    && reference.notNull().isEmpty()
                    && reference.links().containsAll(part.on())) {
                parts.set(place, new Part(scan, JoinKind.INNER, List.of()));
                conditions.addAll(part.on());
            }
        }
    }
}
