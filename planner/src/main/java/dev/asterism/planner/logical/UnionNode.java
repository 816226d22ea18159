package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression.Column;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of every branch. A branch has a field for each output column, of its type. */
public record UnionNode(List<Projection> branches, List<Column> output) implements LogicalPlan {
    @Override
    public List<LogicalPlan> inputs() {
        return branches.stream().map(Projection::plan).toList();
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        List<Projection> rebuilt = IntStream.range(0, branches.size())
                .mapToObj(i -> branches.get(i).rebuild(inputs.get(i), substitution))
                .toList();
        return new UnionNode(rebuilt, substitution.define(output));
    }
}
