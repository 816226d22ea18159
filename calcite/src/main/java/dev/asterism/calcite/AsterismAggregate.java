package dev.asterism.calcite;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.calcite.plan.RelOptCost;
import org.apache.calcite.plan.RelOptPlanner;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Averages and variances do not come here. Calcite rewrites them into sums and counts, and divides in its own way. */
final class AsterismAggregate extends Aggregate implements AsterismRel {
    AsterismAggregate(
            RelTraitSet traits,
            RelNode input,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> sets,
            List<AggregateCall> calls) {
        super(input.getCluster(), traits, List.of(), input, keys, sets, calls);
    }

    /** The keys and then the calls; nothing if one would not mean the same. */
    static Optional<List<Sql>> outputs(Aggregate node, IntFunction<Sql> inputs) {
        return Sql.<Integer>all(node.getGroupSet().asList(), key -> key(node, key, inputs))
                .flatMap(keys -> Sql.<AggregateCall>all(node.getAggCallList(), call -> call(node, call, inputs))
                        .map(calls -> Select.concat(keys, calls)));
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode input,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> sets,
            List<AggregateCall> calls) {
        return new AsterismAggregate(traits, input, keys, sets, calls);
    }

    @Override
    public RelOptCost computeSelfCost(RelOptPlanner planner, RelMetadataQuery metadata) {
        return AsterismRel.cost(planner, 1 + aggCalls.size());
    }

    @Override
    public Select select(Select.Aliases aliases) {
        Select rows = AsterismRel.input(input, Select.Stage.FILTERED, aliases);
        if (groupSets.size() > 1) {
            // Two keys may be one column, and a grouping set must be able to leave out either.
            rows = Select.over(rows.sql(), rows.columns().size(), aliases);
        }
        List<Sql> outputs = outputs(this, rows.columns()::get).orElseThrow();
        return rows.finish(outputs, groupBy(outputs));
    }

    private Sql groupBy(List<Sql> outputs) {
        List<Sql> sets = groupSets.stream()
                .map(set -> Sql.join(
                        ", ",
                        set.asList().stream()
                                .map(key -> outputs.get(groupSet.indexOf(key)))
                                .toList()))
                .toList();
        if (sets.size() > 1 || outputs.isEmpty()) {
            return Sql.of(" GROUP BY GROUPING SETS ((%s))", Sql.join("), (", sets));
        }
        return groupSet.isEmpty() ? Sql.of("") : Sql.of(" GROUP BY %s", sets.get(0));
    }

    private static Optional<Sql> call(Aggregate node, AggregateCall call, IntFunction<Sql> inputs) {
        List<Integer> arguments = call.getArgList();
        SqlKind kind = call.getAggregation().getKind();
        if (kind == SqlKind.LITERAL_AGG && !node.getGroupSet().isEmpty()) {
            return call.rexList.get(0) instanceof RexLiteral literal ? Constants.literal(literal) : Optional.empty();
        } else if (kind == SqlKind.GROUPING && !call.hasFilter()) {
            return Sql.<Integer>all(arguments, key -> key(node, key, inputs))
                    .map(keys -> Sql.of("GROUPING(%s)", Sql.join(", ", keys)));
        } else if (call.distinctKeys != null || arguments.size() > 1) {
            return Optional.empty();
        }
        Sql filter = call.hasFilter() ? Sql.of(" FILTER (WHERE %s)", inputs.apply(call.filterArg)) : Sql.of("");
        if (arguments.isEmpty()) {
            return kind == SqlKind.COUNT ? Optional.of(Sql.of("COUNT(*)%s", filter)) : Optional.empty();
        }
        int at = arguments.get(0);
        Family family = familyOf(node, at);
        Optional<Sql> argument = call.isDistinct()
                ? key(node, at, inputs).map(key -> Sql.of("DISTINCT %s", key))
                : Optional.of(inputs.apply(at));
        return switch (kind) {
            case COUNT -> argument.map(value -> Sql.of("COUNT(%s)%s", value, filter));
            case MIN, MAX ->
                argument.filter(value -> family.ordersAlike())
                        .map(value -> Sql.of(kind.name() + "(%s)%s", value, filter));
            case SUM, SUM0 ->
                argument.filter(value -> family.isExact() || family == Family.FLOATING)
                        .map(value -> sum(call, Sql.of("SUM(%s)%s", value, filter)));
            default -> Optional.empty();
        };
    }

    /** Asterism's sum of BIGINTs is a decimal, which would divide differently from Calcite's integer. */
    private static Sql sum(AggregateCall call, Sql sum) {
        Sql total = call.getAggregation().getKind() == SqlKind.SUM0 ? Sql.of("COALESCE(%s, 0)", sum) : sum;
        return Family.of(call.getType()) == Family.DECIMAL ? total : Constants.cast(total, call.getType());
    }

    private static Optional<Sql> key(Aggregate node, int column, IntFunction<Sql> inputs) {
        return familyOf(node, column).key(inputs.apply(column));
    }

    private static Family familyOf(Aggregate node, int column) {
        return Family.of(node.getInput().getRowType().getFieldList().get(column).getType());
    }
}
