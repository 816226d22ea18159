package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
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
import java.util.stream.IntStream;

/** Drops the columns that nothing reads, with the calls, windows and joins that only served them. */
public final class ColumnTrimRule {
    private ColumnTrimRule() {}

    /** The result has at least the needed columns of the plan. */
    public static LogicalPlan apply(LogicalPlan plan, BitSet needed) {
        if (plan instanceof ComputeNode compute
                && keep(compute.computed(), needed).isEmpty()) {
            return apply(compute.input(), needed);
        } else if (plan instanceof WindowNode window
                && keep(window.calls(), needed).isEmpty()) {
            return apply(window.input(), needed);
        } else if (plan instanceof JoinNode join && addsNothing(join, needed)) {
            return apply(join.left(), needed);
        }
        LogicalPlan trimmed = trim(plan, needed);
        if (trimmed.inputs().isEmpty()) {
            return trimmed;
        }
        BitSet read = Columns.union(needed, Columns.ids(trimmed.expressions()));
        return trimmed.mapInputs(input -> apply(input, read));
    }

    /** Whether a join keeps each left row once, and what it adds is not needed. */
    private static boolean addsNothing(JoinNode join, BitSet needed) {
        Column mark = join.mark();
        if (mark != null) {
            return !needed.get(mark.channel());
        }
        if (join.kind() != JoinKind.LEFT
                || !(join.right() instanceof AggregateNode groups)
                || groups.groupingSets() != null
                || needed.intersects(groups.outputIds())) {
            return false;
        }
        return join.split().rightKeys().containsAll(Definition.columns(groups.keys()));
    }

    private static LogicalPlan trim(LogicalPlan plan, BitSet needed) {
        if (plan instanceof ScanNode scan) {
            return new ScanNode(scan.table(), keep(scan.columns(), needed));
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
