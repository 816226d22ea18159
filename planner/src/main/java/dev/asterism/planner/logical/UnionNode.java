package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of every branch. A branch has a field for each output column, of its type. */
public final class UnionNode extends PlanNode {
    private final List<Projection> branches;
    private final List<Column> output;

    public UnionNode(List<Projection> branches, List<Column> output) {
        super(branches.stream().map(Projection::plan).toList());
        this.branches = branches;
        this.output = output;
    }

    public List<Projection> branches() {
        return IntStream.range(0, branches.size())
                .mapToObj(i -> branches.get(i).withPlan(input(i)))
                .toList();
    }

    @Override
    public List<Column> output() {
        return output;
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        List<Projection> rebuilt = IntStream.range(0, branches.size())
                .mapToObj(i -> branches.get(i).rebuild(inputs.get(i), substitution))
                .toList();
        return new UnionNode(rebuilt, substitution.define(output));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
