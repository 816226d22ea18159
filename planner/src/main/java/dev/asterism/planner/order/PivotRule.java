package dev.asterism.planner.order;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Case;
import dev.asterism.executor.expression.Expression.Coalesce;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Literal;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.rule.Rule;
import dev.asterism.planner.rule.RulePlanner;
import dev.asterism.planner.scalar.Simplifier;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.KeyForm;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sums first and pivots afterwards. Several aggregates such as {@code sum(CASE WHEN weekday = 1 THEN price END)} would each
 * test every row. If their conditions read columns with few values, the rows are grouped by those columns too, and the
 * conditions are tested on the groups.
 */
public final class PivotRule extends Rule<AggregateNode> {
    /** Making one more group costs about as much as this many tests of a row. */
    private static final double TESTS_PER_GROUP = 30;

    /** Fewer rows are not worth a second aggregate. */
    private static final double FEWEST_ROWS = 1000;

    private static final Set<String> MERGED = Set.of("sum", "count", "min", "max");

    /**
     * An aggregate taken apart.
     *
     * @param condition null if it takes all rows
     * @param plain the aggregate of all rows
     * @param otherwise what the other rows give
     */
    private record Measure(
            @Nullable Expression condition,
            AggregateCall plain,
            @Nullable Expression otherwise) {}

    public PivotRule() {
        super(AggregateNode.class, aggregate -> aggregate.groupingSets == null && aggregate.calls.size() > 1);
    }

    @Override
    protected @Nullable PlanNode rewrite(AggregateNode aggregate, RulePlanner planner) {
        Planning planning = planner.planning();
        List<Measure> measures = new ArrayList<>();
        for (AggregateCall call : Definition.values(aggregate.calls)) {
            Measure measure = measure(call);
            if (measure == null) {
                return null;
            }
            measures.add(measure);
        }
        List<Expression> conditions = measures.stream()
                .map(Measure::condition)
                .filter(Objects::nonNull)
                .toList();
        if (conditions.size() < 2
                || aggregate.isVolatile()
                || !planning.isNew(List.of(this, aggregate.calls.get(0).column()))) {
            return null;
        }
        BitSet tested = Columns.ids(conditions);
        Map<Expression, Column> keys = new LinkedHashMap<>();
        Columns.concat(
                        Definition.values(aggregate.keys),
                        aggregate.input().output().stream()
                                .filter(column -> tested.get(column.channel()))
                                .toList())
                .forEach(key -> keys.computeIfAbsent(key, unseen -> planning.ids.create(key.type())));
        if (keys.isEmpty()) {
            // No rows would still make one group, which an ELSE 0 would add to the sum.
            return null;
        }
        Profile rows = planning.estimator.of(aggregate.input());
        boolean pays = rows.rows() >= FEWEST_ROWS
                && rows.rows() * Math.min(conditions.size(), TESTS_PER_GROUP / 4)
                        >= TESTS_PER_GROUP * rows.combinations(List.copyOf(keys.keySet()));
        return pays && keys.keySet().stream().map(Expression::type).allMatch(KeyForm::equalMeansSame)
                ? inTwoSteps(aggregate, measures, keys, planning.ids)
                : null;
    }

    /** Null unless the call can be put together from groups, and can do no harm on the rows that its condition leaves out. */
    private static @Nullable Measure measure(AggregateCall call) {
        if (!MERGED.contains(call.function())
                || call.distinct()
                || !call.order().isEmpty()
                || call.arguments().size() > 1) {
            return null;
        }
        Expression condition = call.filter();
        List<Expression> arguments = call.arguments();
        Expression otherwise = null;
        if (condition == null
                && !arguments.isEmpty()
                && arguments.get(0) instanceof Case choice
                && choice.operands().size() == 3) {
            condition = choice.operands().get(0);
            arguments = List.of(Terms.cast(choice.operands().get(1), choice.type()));
            otherwise = Terms.isNull(choice.operands().get(2))
                    ? null
                    : choice.operands().get(2);
        }
        boolean sums = call.function().equals("sum");
        boolean exact = arguments.stream()
                .allMatch(value ->
                        !sums || (value.type().kind().isExact() && value.type().layout() == Layout.LONG));
        if (!exact || (condition != null && !arguments.stream().allMatch(Terms::isHarmless))) {
            return null;
        }
        AggregateCall plain = new AggregateCall(call.function(), arguments, false, null, List.of(), call.type());
        return otherwise == null || (sums && isZero(otherwise)) ? new Measure(condition, plain, otherwise) : null;
    }

    private static boolean isZero(Expression value) {
        return value instanceof Literal literal
                && literal.value() instanceof Number number
                && number.doubleValue() == 0;
    }

    private static PlanNode inTwoSteps(
            AggregateNode aggregate, List<Measure> measures, Map<Expression, Column> keys, ColumnIds ids) {
        Map<Integer, Column> grouped = new HashMap<>();
        keys.forEach((key, column) -> {
            if (key instanceof Column read) {
                grouped.put(read.channel(), column);
            }
        });
        Map<AggregateCall, Column> partials = new LinkedHashMap<>();
        List<Definition<AggregateCall>> totals = new ArrayList<>();
        List<Definition<Expression>> counts = new ArrayList<>();
        for (int i = 0; i < measures.size(); i++) {
            Measure measure = measures.get(i);
            Column result = aggregate.calls.get(i).column();
            DataType type = result.type();
            Expression part = partials.computeIfAbsent(measure.plain, unseen -> ids.create(type));
            if (measure.condition != null) {
                Expression otherwise = Simplifier.simplify(
                        Terms.cast(Objects.requireNonNullElse(measure.otherwise, new Literal(null, type)), type));
                part = new Case(List.of(Columns.replace(measure.condition, grouped), part, otherwise), type);
            }
            if (measure.plain.function().equals("count")) {
                Column sum = ids.create(type);
                totals.add(new Definition<>(sum, Terms.aggregate("sum", type, part)));
                counts.add(new Definition<>(result, new Coalesce(List.of(sum, Terms.bigint(0)), type)));
            } else {
                totals.add(new Definition<>(result, Terms.aggregate(measure.plain.function(), type, part)));
            }
        }
        List<Definition<Expression>> outerKeys = aggregate.keys.stream()
                .map(key -> new Definition<Expression>(key.column(), Objects.requireNonNull(keys.get(key.value()))))
                .toList();
        PlanNode fine = new AggregateNode(aggregate.input(), Definition.of(keys), Definition.of(partials), null);
        return ComputeNode.of(new AggregateNode(fine, outerKeys, totals, null), counts);
    }
}
