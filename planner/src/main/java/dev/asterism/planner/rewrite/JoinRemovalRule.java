package dev.asterism.planner.rewrite;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Nulls;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.ForeignKeyDefinition;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Removes a join that can change neither the number of rows nor a needed value: a left join to a unique key, or an inner
 * join along an enforced foreign key, of which a test for NULL remains.
 */
public final class JoinRemovalRule extends Rule<JoinNode> {
    public JoinRemovalRule() {
        super(
                JoinNode.class,
                join -> join.kind == JoinKind.LEFT
                        || (join.kind == JoinKind.INNER && Plans.anyNode(join, JoinRemovalRule::scansForeignKeys)));
    }

    @Override
    protected @Nullable PlanNode rewrite(JoinNode join, RulePlanner planner) {
        if (join.kind == JoinKind.INNER) {
            PlanNode removed = removeParent(join, join.right(), join.left(), planner, new BitSet());
            return removed != null ? removed : removeParent(join, join.left(), join.right(), planner, new BitSet());
        }
        if (!Keys.matchesAtMostOne(join)
                || planner.readAbove(join).intersects(join.right().outputIds())) {
            return null;
        }
        planner.planning()
                .note("Removed the join to %s: it is unused, and matches at most one row"
                        .formatted(Plans.name(join.right())));
        return join.left();
    }

    private static boolean scansForeignKeys(PlanNode node) {
        return node instanceof ScanNode scan
                && !scan.table.definition().foreignKeys().isEmpty();
    }

    /**
     * Tries each table that {@code side} is a product of, as the parent of a table in {@code children}. The joins on the
     * way to it read the columns {@code joinedOn}.
     */
    private static @Nullable PlanNode removeParent(
            JoinNode join, PlanNode side, PlanNode children, RulePlanner planner, BitSet joinedOn) {
        if (side instanceof JoinNode product && product.kind == JoinKind.INNER) {
            BitSet read = Columns.union(joinedOn, Columns.ids(product.conditions));
            for (PlanNode factor : product.inputs()) {
                PlanNode removed = removeParent(join, factor, children, planner, read);
                if (removed != null) {
                    return removed;
                }
            }
            return null;
        }
        if (!((side instanceof FilterNode filter ? filter.input() : side) instanceof ScanNode parent)
                || joinedOn.intersects(parent.outputIds())) {
            return null;
        }
        BitSet parentIds = parent.outputIds();
        Map<Boolean, List<Expression>> onParent =
                join.conditions.stream().collect(Collectors.partitioningBy(each -> Columns.readsAny(each, parentIds)));
        JoinCondition link = JoinCondition.of(onParent.getOrDefault(true, List.of()), children.outputIds(), parentIds);
        ForeignKeyDefinition foreignKey = link.residual().isEmpty() ? foreignKey(children, parent, link.keys()) : null;
        if (foreignKey == null) {
            return null;
        }
        // What is wanted of the parent's key alone can be had from the child's columns, unless equal values can differ.
        List<Expression> remaining = new ArrayList<>(onParent.getOrDefault(false, List.of()));
        Map<Integer, Expression> toChild = new HashMap<>();
        BitSet notNull = Nulls.notNullColumns(children);
        for (JoinCondition.Key key : link.keys()) {
            if (key.left().type().equals(key.right().type())
                    && KeyForm.isPlain(key.left().type())) {
                toChild.put(((Column) key.right()).channel(), key.left());
            }
            if (!Nulls.isNeverNull(key.left(), notNull)) {
                remaining.add(Terms.notNull(key.left()));
            }
        }
        side.expressions().forEach(condition -> remaining.add(Columns.replace(condition, toChild)));
        BitSet needed = planner.readAbove(join);
        List<Definition<Expression>> wanted = parent.output().stream()
                .filter(column -> needed.get(column.channel()))
                .map(column -> new Definition<>(column, Columns.replace(column, toChild)))
                .toList();
        if (Columns.ids(Columns.concat(remaining, Definition.values(wanted))).intersects(parentIds)
                || remaining.stream().anyMatch(Evaluators::isVolatile)) {
            return null;
        }
        planner.planning()
                .note("Removed the join to %s: foreign key %s assures one match, and it adds no value"
                        .formatted(Plans.name(parent), foreignKey.name()));
        PlanNode rest = without(join.on(List.of()), side);
        return ComputeNode.of(
                rest instanceof JoinNode inner && inner.kind == JoinKind.INNER
                        ? inner.on(Columns.concat(inner.conditions, remaining))
                        : FilterNode.of(rest, remaining),
                wanted);
    }

    /** A tree of inner joins without one of its tables, which none of its conditions reads. */
    private static PlanNode without(PlanNode plan, PlanNode table) {
        if (!(plan instanceof JoinNode join) || !plan.outputIds().intersects(table.outputIds())) {
            return plan;
        } else if (join.left().equals(table) || join.right().equals(table)) {
            return FilterNode.of(join.left().equals(table) ? join.right() : join.left(), join.conditions);
        }
        return join.mapInputs(input -> without(input, table));
    }

    /** The enforced foreign key, of one scan among the children, that the keys spell out exactly. */
    private static @Nullable ForeignKeyDefinition foreignKey(
            PlanNode children, ScanNode parent, List<JoinCondition.Key> keys) {
        ScanNode child = keys.isEmpty() ? null : scanOf(children, keys.get(0).left());
        if (child == null) {
            return null;
        }
        for (ForeignKeyDefinition key : child.table.definition().foreignKeys()) {
            if (key.enforced()
                    && key.parentTableId() == parent.table.id()
                    && equalities(key, child, parent).equals(Set.copyOf(keys))) {
                return key;
            }
        }
        return null;
    }

    /** What a join along a foreign key compares; nothing if the scans leave out one of its columns. */
    private static Set<JoinCondition.Key> equalities(ForeignKeyDefinition key, ScanNode child, ScanNode parent) {
        List<Column> from = child.leading(key.columnIds());
        List<Column> to = parent.leading(key.parentColumnIds());
        return Math.min(from.size(), to.size()) < key.columnIds().size()
                ? Set.of()
                : IntStream.range(0, from.size())
                        .mapToObj(i -> new JoinCondition.Key(from.get(i), to.get(i), false))
                        .collect(Collectors.toSet());
    }

    private static @Nullable ScanNode scanOf(PlanNode plan, Expression column) {
        if (plan instanceof ScanNode scan) {
            return scan;
        }
        for (PlanNode input : plan.inputs()) {
            if (input.output().contains(column)) {
                return scanOf(input, column);
            }
        }
        return null;
    }
}
