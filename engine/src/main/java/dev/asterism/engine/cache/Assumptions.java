package dev.asterism.engine.cache;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.estimate.ValueRange;
import dev.asterism.planner.limit.DeepStack;
import dev.asterism.planner.limit.Watch;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a plan was made for: the sizes of its tables, and how many rows the ranges that its parameters bound were expected
 * to leave. They decide only whether the plan is still a good one, never whether it is right.
 */
final class Assumptions {
    /** A table that grows or shrinks by this factor is planned for again. */
    private static final int TABLE_FACTOR = 2;

    /** So is a range whose rows differ by this one. */
    private static final int RANGE_FACTOR = 10;

    /** Below this many rows every plan is quick. */
    private static final int FEW_ROWS = 100;

    private record TableSize(long tableId, long rows) {}

    private record RangeSize(ValueRange range, long tableRows, double share) {}

    /** A plan that was made on a deep stack needs one to run. */
    private final boolean deep = DeepStack.isCurrent();

    private final List<TableSize> tables = new ArrayList<>();
    private final List<RangeSize> ranges = new ArrayList<>();

    Assumptions(Collection<PhysicalPlan> nodes, Snapshot snapshot, List<@Nullable Object> parameters) {
        for (PhysicalPlan node : nodes) {
            PhysicalPlan rows = node instanceof ParameterizedLookupExec lookup
                    ? lookup.asScan().inputs().get(0)
                    : node;
            if (rows instanceof ScanExec scan) {
                TableData data = snapshot.data(scan.tableId());
                tables.add(new TableSize(scan.tableId(), data.rowCount()));
                addRanges(scan, data, parameters);
            }
        }
    }

    private void addRanges(ScanExec scan, TableData data, List<@Nullable Object> parameters) {
        List<Expression> conditions = Expressions.conjuncts(scan.filter());
        for (int channel = 0; channel < scan.columns().size(); channel++) {
            ScanExec.ScanColumn column = scan.columns().get(channel);
            ValueRange range = ValueRange.of(
                    new Expression.Column(channel, column.type()), conditions, () -> data.statistics(column.id()));
            if (range != null && range.varies()) {
                ranges.add(new RangeSize(range, data.rowCount(), range.share(parameters)));
            }
        }
    }

    /** Also moves the statement to a deep stack, if the plan needs one. */
    boolean holdFor(Snapshot snapshot) {
        if (deep) {
            Watch.needDeepStack();
        }
        for (TableSize table : tables) {
            if (differ(
                    (double) table.rows(),
                    (double) snapshot.data(table.tableId()).rowCount(),
                    TABLE_FACTOR)) {
                return false;
            }
        }
        return true;
    }

    boolean holdFor(List<@Nullable Object> parameters) {
        for (RangeSize known : ranges) {
            double rows = (double) known.tableRows();
            if (differ(rows * known.share(), rows * known.range().share(parameters), RANGE_FACTOR)) {
                return false;
            }
        }
        return true;
    }

    /** A number that is not known differs from none. */
    private static boolean differ(double then, double now, int factor) {
        return Math.max(then, now) + FEW_ROWS > factor * (Math.min(then, now) + FEW_ROWS);
    }
}
