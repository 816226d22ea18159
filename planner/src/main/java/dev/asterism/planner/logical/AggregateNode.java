package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AggregateCall;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Groups rows. With no keys and no grouping sets, there is exactly one group. */
public final class AggregateNode extends PlanNode {
    public final List<Definition<Expression>> keys;
    public final List<Definition<AggregateCall>> calls;
    public final @Nullable GroupingSets groupingSets;

    public AggregateNode(
            PlanNode input,
            List<Definition<Expression>> keys,
            List<Definition<AggregateCall>> calls,
            @Nullable GroupingSets groupingSets) {
        super(List.of(input));
        this.keys = keys;
        this.calls = calls;
        this.groupingSets = groupingSets;
    }

    /**
     * Several groupings at once.
     *
     * @param sets positions among the keys
     * @param position the column that holds the position of each row's set
     */
    public record GroupingSets(List<List<Integer>> sets, Column position) {}

    /** Whether there is one row, whatever the input. */
    public boolean isScalar() {
        return keys.isEmpty() && groupingSets == null;
    }

    /** Whether there is a row even when the input has none. */
    public boolean hasGrandTotal() {
        return groupingSets == null ? keys.isEmpty() : groupingSets.sets().contains(List.of());
    }

    /** The keys that are in every grouping set, and so are never made NULL. */
    public List<Definition<Expression>> commonKeys() {
        GroupingSets grouping = groupingSets;
        return grouping == null
                ? keys
                : IntStream.range(0, keys.size())
                        .filter(key -> grouping.sets().stream().allMatch(set -> set.contains(key)))
                        .mapToObj(keys::get)
                        .toList();
    }

    /** This aggregation within each value of further keys. */
    public AggregateNode groupedAlsoBy(List<Definition<Expression>> more) {
        List<Integer> positions =
                IntStream.range(keys.size(), keys.size() + more.size()).boxed().toList();
        GroupingSets wider = groupingSets == null
                ? null
                : new GroupingSets(
                        groupingSets.sets().stream()
                                .map(set -> Columns.concat(set, positions))
                                .toList(),
                        groupingSets.position());
        return new AggregateNode(input(), Columns.concat(keys, more), calls, wider);
    }

    public AggregateNode with(PlanNode newInput, List<Definition<AggregateCall>> newCalls) {
        return new AggregateNode(newInput, keys, newCalls, groupingSets);
    }

    @Override
    public List<Column> output() {
        List<Column> output = Columns.concat(Definition.columns(keys), Definition.columns(calls));
        return groupingSets == null ? output : Columns.concat(output, List.of(groupingSets.position()));
    }

    @Override
    public PlanNode rebuild(List<PlanNode> inputs, Substitution substitution) {
        return new AggregateNode(
                inputs.get(0),
                substitution.define(keys, substitution::read),
                substitution.define(calls, substitution::read),
                groupingSets == null
                        ? null
                        : new GroupingSets(groupingSets.sets(), substitution.define(groupingSets.position())));
    }

    @Override
    public <R> R accept(PlanVisitor<R> visitor) {
        return visitor.visit(this);
    }
}
