package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FileScanNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Drops the columns that nothing reads, with the calls, windows and joins that only served them. */
public final class ColumnTrimRule {
    /** Removes no join that the query names. */
    public static final ColumnTrimRule COLUMNS_ONLY = new ColumnTrimRule(null);

    private final @Nullable JoinRemovalRule joins;

    private ColumnTrimRule(@Nullable JoinRemovalRule joins) {
        this.joins = joins;
    }

    /** Also removes the joins that turn out to change nothing, and reports each. */
    public static ColumnTrimRule removingJoins(Consumer<String> notes) {
        return new ColumnTrimRule(new JoinRemovalRule(notes));
    }

    /** The result has at least the needed columns of the plan. */
    public LogicalPlan apply(LogicalPlan plan, BitSet needed) {
        if (plan instanceof ComputeNode compute
                && keep(compute.computed(), needed).isEmpty()) {
            return apply(compute.input(), needed);
        } else if (plan instanceof WindowNode window
                && keep(window.calls(), needed).isEmpty()) {
            return apply(window.input(), needed);
        } else if (plan instanceof JoinNode join && isUnusedMark(join.mark(), needed)) {
            return apply(join.left(), needed);
        }
        LogicalPlan unjoined = withoutJoin(plan, needed);
        if (unjoined != null) {
            return apply(unjoined, needed);
        }
        LogicalPlan trimmed = trim(plan, needed);
        if (trimmed.inputs().isEmpty()) {
            return trimmed;
        }
        BitSet read = Columns.union(needed, Columns.ids(trimmed.expressions()));
        LogicalPlan result = trimmed.mapInputs(input -> apply(input, read));
        // A dimension that has just lost its snowflake may now go too.
        unjoined = withoutJoin(result, needed);
        return unjoined == null ? result : apply(unjoined, needed);
    }

    private static boolean isUnusedMark(@Nullable Column mark, BitSet needed) {
        return mark != null && !needed.get(mark.channel());
    }

    private @Nullable LogicalPlan withoutJoin(LogicalPlan plan, BitSet needed) {
        return joins != null && plan instanceof JoinNode join ? joins.apply(join, needed) : null;
    }

    private static LogicalPlan trim(LogicalPlan plan, BitSet needed) {
        if (plan instanceof ScanNode scan) {
            return new ScanNode(scan.table(), keep(scan.columns(), needed));
        } else if (plan instanceof AttachedScanNode scan) {
            return new AttachedScanNode(scan.table(), keep(scan.columns(), needed));
        } else if (plan instanceof FileScanNode scan) {
            return new FileScanNode(scan.relation(), keep(scan.columns(), needed));
        } else if (plan instanceof SharedScanNode scan) {
            return new SharedScanNode(scan.id(), keep(scan.columns(), needed));
        } else if (plan instanceof ComputeNode compute) {
            return new ComputeNode(compute.input(), keep(compute.computed(), needed));
        } else if (plan instanceof WindowNode window) {
            return new WindowNode(window.input(), window.partition(), window.order(), keep(window.calls(), needed));
        } else if (plan instanceof AggregateNode aggregate) {
            List<Definition<AggregateCall>> calls = keep(aggregate.calls(), needed);
            return calls.isEmpty() && aggregate.isScalar() ? ValuesNode.UNIT : aggregate.with(aggregate.input(), calls);
        } else if (plan instanceof UnionNode union) {
            List<Projection> branches = union.branches().stream()
                    .map(branch -> new Projection(branch.plan(), keep(branch.fields(), union.output(), needed)))
                    .toList();
            return new UnionNode(branches, keep(union.output(), union.output(), needed));
        } else if (plan instanceof ValuesNode values) {
            return new ValuesNode(
                    keep(values.output(), values.output(), needed),
                    values.rows().stream()
                            .map(row -> keep(row, values.output(), needed))
                            .toList());
        }
        return plan;
    }

    private static <T> List<Definition<T>> keep(List<Definition<T>> definitions, BitSet needed) {
        return definitions.stream()
                .filter(each -> needed.get(each.column().channel()))
                .toList();
    }

    private static <T> List<T> keep(List<T> values, List<Column> columns, BitSet needed) {
        return IntStream.range(0, values.size())
                .filter(i -> needed.get(columns.get(i).channel()))
                .mapToObj(values::get)
                .toList();
    }
}
