package dev.asterism.planner.logical;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelRecordType;
import org.jspecify.annotations.Nullable;

/**
 * A node of the logical tree. Its expressions are the executor's, but the channel of a {@link Column} is an id from
 * {@link ColumnIds}, defined by exactly one node. The order of a node's output means nothing.
 *
 * <p>Only Calcite's planner changes a node, and only its own copy: while rules run, it keeps a vertex of its graph in the
 * place of each input. {@link #inputs} looks through those, so a rule sees a plain tree.
 */
public abstract sealed class PlanNode extends AbstractRelNode
        permits AggregateNode,
                BarrierNode,
                ComputeNode,
                FilterNode,
                GateNode,
                JoinNode,
                LookupJoinNode,
                LookupNode,
                RecursionNode,
                ExpandNode,
                SortNode,
                SourceNode,
                StarNode,
                UnionNode,
                ValuesNode,
                WindowNode,
                WorkTableNode {
    private static final RelTraitSet NO_TRAITS = RelTraitSet.createEmpty();
    private static final RelDataType NO_FIELDS = new RelRecordType(List.of());

    private final RelNode[] inputs;

    PlanNode(RelOptCluster cluster) {
        super(cluster, NO_TRAITS);
        this.inputs = new RelNode[0];
    }

    PlanNode(List<PlanNode> inputs) {
        super(inputs.get(0).getCluster(), inputs.get(0).getTraitSet());
        this.inputs = inputs.toArray(new RelNode[0]);
    }

    public abstract List<Column> output();

    /** This node over other inputs, with every expression that it reads and every column that it defines replaced. */
    public abstract PlanNode rebuild(List<PlanNode> inputs, Substitution substitution);

    public abstract <R> R accept(PlanVisitor<R> visitor);

    public final PlanNode input(int position) {
        return (PlanNode) inputs[position].stripped();
    }

    /** The first input. */
    public final PlanNode input() {
        return input(0);
    }

    public final List<PlanNode> inputs() {
        List<PlanNode> nodes = new ArrayList<>(inputs.length);
        for (RelNode input : inputs) {
            nodes.add((PlanNode) input.stripped());
        }
        return nodes;
    }

    public final BitSet outputIds() {
        return Columns.ids(output());
    }

    /** What this node itself evaluates. */
    public List<Expression> expressions() {
        List<Expression> expressions = new ArrayList<>();
        rebuild(inputs(), Substitution.reading(expression -> {
            expressions.add(expression);
            return expression;
        }));
        return expressions;
    }

    /** Whether this node itself evaluates something volatile, which keeps it where it was written. */
    public final boolean isVolatile() {
        return expressions().stream().anyMatch(Evaluators::isVolatile);
    }

    /** This node over another first input. */
    public final PlanNode withInput(PlanNode first) {
        List<PlanNode> others = inputs();
        others.set(0, first);
        return withInputs(others);
    }

    private PlanNode withInputs(List<PlanNode> others) {
        return rebuild(others, Substitution.NONE);
    }

    /** This very node if the mapper keeps every input. */
    public final PlanNode mapInputs(UnaryOperator<PlanNode> mapper) {
        List<PlanNode> mapped = null;
        for (int i = 0; i < inputs.length; i++) {
            PlanNode result = mapper.apply(input(i));
            if (!result.equals(input(i))) {
                mapped = mapped == null ? inputs() : mapped;
                mapped.set(i, result);
            }
        }
        return mapped == null ? this : withInputs(mapped);
    }

    @Override
    public final List<RelNode> getInputs() {
        return Arrays.asList(inputs);
    }

    @Override
    public final void replaceInput(int position, RelNode input) {
        inputs[position] = input;
    }

    @Override
    public final RelNode copy(RelTraitSet traits, List<RelNode> others) {
        List<PlanNode> nodes = new ArrayList<>(others.size());
        others.forEach(other -> nodes.add((PlanNode) other.stripped()));
        PlanNode copy = withInputs(nodes);
        others.toArray(copy.inputs);
        return copy;
    }

    /** Columns have ids and no positions, and a rule may drop those that nothing reads, so Calcite has none to check. */
    @Override
    protected final RelDataType deriveRowType() {
        return NO_FIELDS;
    }

    /** Two nodes never define the same columns, so Calcite need not compare their contents in search of twins. */
    @Override
    public final boolean deepEquals(@Nullable Object other) {
        return equals(other);
    }

    @Override
    public final int deepHashCode() {
        return getId();
    }

    @Override
    public final RelWriter explainTerms(RelWriter writer) {
        for (int i = 0; i < inputs.length; i++) {
            writer.input("input#" + i, inputs[i]);
        }
        return writer.item("expressions", expressions()).item("output", outputIds());
    }
}
