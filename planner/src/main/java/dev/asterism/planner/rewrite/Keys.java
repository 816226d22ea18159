package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.scalar.Nulls;
import java.util.BitSet;
import java.util.List;

/** What enforced keys and groupings prove about a plan's rows. Statistics play no part. */
final class Keys {
    private Keys() {}

    /** Whether a join gives each left row at most one right row. */
    static boolean matchesAtMostOne(JoinNode join) {
        BitSet compared = new BitSet();
        BitSet notNull = new BitSet();
        for (JoinCondition.Key key : join.split().keys()) {
            if (key.right() instanceof Column column) {
                compared.set(column.channel());
                if (!key.nullsMatch()) {
                    notNull.set(column.channel());
                }
            }
        }
        return isUnique(join.right(), compared, notNull);
    }

    /** Whether no two rows agree in the columns, among those with values in {@code notNull}, a part of them. */
    static boolean isUnique(PlanNode plan, BitSet columns, BitSet notNull) {
        if (plan instanceof ScanNode scan) {
            return hasKey(scan, notNull);
        } else if (plan instanceof AggregateNode groups) {
            return groups.groupingSets == null
                    && Columns.contains(columns, Columns.ids(Definition.columns(groups.keys)));
        }
        boolean repeatsNoRow = plan instanceof JoinNode join
                ? (join.kind != JoinKind.INNER && join.kind != JoinKind.LEFT && join.kind != JoinKind.FULL)
                        || (join.kind != JoinKind.FULL && matchesAtMostOne(join))
                : plan instanceof FilterNode
                        || plan instanceof ComputeNode
                        || plan instanceof BarrierNode
                        || plan instanceof SortNode
                        || plan instanceof WindowNode;
        return repeatsNoRow && isUnique(plan.input(), columns, notNull);
    }

    /** Whether an enforced key lies within these columns of a scan. */
    static boolean hasKey(ScanNode scan, BitSet columns) {
        List<Integer> given = scan.columns.stream()
                .filter(each -> columns.get(each.column().channel()))
                .map(each -> each.value().id())
                .toList();
        return scan.table.definition().keys().stream()
                .anyMatch(key -> key.rejectsDuplicates() && given.containsAll(key.columnIds()));
    }

    /** The columns in which two rows must agree if they agree in the given ones, NULL being a value like any other. */
    static BitSet determined(PlanNode plan, BitSet given) {
        BitSet known = (BitSet) given.clone();
        int before;
        do {
            before = known.cardinality();
            addDetermined(plan, known);
        } while (known.cardinality() > before);
        return known;
    }

    private static void addDetermined(PlanNode plan, BitSet known) {
        if (plan instanceof ScanNode scan) {
            BitSet notNull = Nulls.notNullColumns(scan);
            notNull.and(known);
            if (hasKey(scan, notNull)) {
                known.or(scan.outputIds());
            }
        } else if (plan instanceof JoinNode join && join.kind == JoinKind.INNER) {
            for (JoinCondition.Key key : join.split().keys()) {
                if (key.left() instanceof Column left
                        && key.right() instanceof Column right
                        && (known.get(left.channel()) || known.get(right.channel()))) {
                    known.set(left.channel());
                    known.set(right.channel());
                }
            }
        }
        plan.inputs().forEach(input -> addDetermined(input, known));
    }
}
