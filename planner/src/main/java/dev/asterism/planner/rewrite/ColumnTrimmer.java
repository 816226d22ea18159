package dev.asterism.planner.rewrite;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.GateNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.PlanVisitor;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.SourceNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.logical.WorkTableNode;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Drops the columns that nothing reads, with the calls, windows and marks that only served them. */
public final class ColumnTrimmer implements PlanVisitor.Early<PlanNode> {
    private final BitSet needed;

    private ColumnTrimmer(BitSet needed) {
        this.needed = needed;
    }

    /** The result has at least the needed columns of the plan. */
    public static PlanNode trim(PlanNode plan, BitSet needed) {
        return plan.accept(new ColumnTrimmer(needed));
    }

    @Override
    public PlanNode visitSource(SourceNode<?> source) {
        return narrow(source);
    }

    @Override
    public PlanNode visit(SystemScanNode scan) {
        return scan.table.comesWhole() ? scan : narrow(scan);
    }

    @Override
    public PlanNode visit(ValuesNode values) {
        return new ValuesNode(
                values.getCluster(),
                keep(values.output(), values),
                values.rows.stream().map(row -> keep(row, values)).toList());
    }

    @Override
    public PlanNode visit(WorkTableNode table) {
        return table;
    }

    @Override
    public PlanNode visit(FilterNode filter) {
        return trimInputs(filter);
    }

    @Override
    public PlanNode visit(ComputeNode compute) {
        List<Definition<Expression>> computed = keep(compute.computed);
        return computed.isEmpty()
                ? compute.input().accept(this)
                : trimInputs(new ComputeNode(compute.input(), computed));
    }

    @Override
    public PlanNode visit(AggregateNode aggregate) {
        List<Definition<AggregateCall>> calls = keep(aggregate.calls);
        return calls.isEmpty() && aggregate.isScalar()
                ? ValuesNode.unit(aggregate.getCluster())
                : trimInputs(aggregate.with(aggregate.input(), calls));
    }

    @Override
    public PlanNode visit(WindowNode window) {
        List<Definition<WindowCall>> calls = keep(window.calls);
        return calls.isEmpty()
                ? window.input().accept(this)
                : trimInputs(new WindowNode(window.input(), window.partition, window.order, calls));
    }

    @Override
    public PlanNode visit(SortNode sort) {
        return trimInputs(sort);
    }

    @Override
    public PlanNode visit(BarrierNode barrier) {
        return trimInputs(barrier);
    }

    @Override
    public PlanNode visit(GateNode gate) {
        return trimInputs(gate);
    }

    @Override
    public PlanNode visit(ExpandNode expand) {
        return trimInputs(expand);
    }

    @Override
    public PlanNode visit(JoinNode join) {
        return join.mark != null && !needed.get(join.mark.channel())
                ? join.left().accept(this)
                : trimInputs(join);
    }

    @Override
    public PlanNode visit(UnionNode union) {
        List<Projection> branches = union.branches().stream()
                .map(branch -> new Projection(branch.plan(), keep(branch.fields(), union)))
                .toList();
        return trimInputs(new UnionNode(branches, keep(union.output(), union)));
    }

    @Override
    public PlanNode visit(RecursionNode recursion) {
        return trimInputs(recursion);
    }

    private PlanNode trimInputs(PlanNode node) {
        ColumnTrimmer below = new ColumnTrimmer(Columns.union(needed, Columns.ids(node.expressions())));
        return node.mapInputs(input -> input.accept(below));
    }

    private <T> PlanNode narrow(SourceNode<T> source) {
        List<Definition<T>> columns = keep(source.columns);
        return columns.size() == source.columns.size() ? source : source.reading(columns);
    }

    private <T> List<Definition<T>> keep(List<Definition<T>> definitions) {
        return definitions.stream()
                .filter(each -> needed.get(each.column().channel()))
                .toList();
    }

    /** Of a value for each output column of a node, those that are needed. */
    private <T> List<T> keep(List<T> values, PlanNode node) {
        List<Column> columns = node.output();
        return IntStream.range(0, values.size())
                .filter(i -> needed.get(columns.get(i).channel()))
                .mapToObj(values::get)
                .toList();
    }
}
