package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.scalar.Terms;
import java.util.List;
import java.util.stream.Stream;

/** Tells from a rollup's stored rows which groups have a total that a removal may have left wrong. */
public final class Damage {
    private final RollupShape shape;
    private final List<Column> stored;
    private final Merger merger;

    private Damage(RollupShape shape, List<Column> stored, ColumnIds ids) {
        this.shape = shape;
        this.stored = stored;
        this.merger = new Merger(ids, this::partial, shape.notNull());
    }

    /** The further measures that a rollup keeps, so that few groups need to be taken for damaged. */
    static Stream<Measure> witnesses(RollupShape shape) {
        return shape.measures().stream()
                .filter(Measure::mixesScales)
                .flatMap(sum -> Stream.of(sum.scales(), Formulas.counting(sum.argument(), shape.notNull())));
    }

    /** The keys of the damaged groups among some rows, which have the given columns. */
    public static Projection groups(RollupShape shape, PlanNode rows, List<Column> stored, ColumnIds ids) {
        Damage damage = new Damage(shape, stored, ids);
        List<Expression> signs = shape.measures().stream()
                .filter(Measure::isFragile)
                .map(damage::harms)
                .toList();
        List<Definition<Expression>> keys =
                stored.stream().limit(shape.keys().size()).map(ids::define).toList();
        PlanNode groups = new AggregateNode(rows, keys, damage.merger.calls(), null);
        return new Projection(
                new FilterNode(groups, List.of(Terms.or(signs))),
                Columns.concat(Definition.columns(keys), List.of(Terms.TRUE)));
    }

    /** An extreme is right unless it was itself removed. A sum of doubles is not, once it has lost any value. */
    private Expression harms(Measure measure) {
        Column removed = merger.aggregate(new AggregateCall(
                measure.isExtreme() ? measure.call().function() : "sum",
                List.of(partial(measure)),
                false,
                subtracts(partial(Measure.ROWS)),
                List.of(),
                measure.type()));
        if (measure.isExtreme()) {
            return new Comparison(Relation.EQUAL, removed, merger.total(measure));
        }
        return measure.mixesScales()
                ? Terms.and(List.of(Terms.notNull(removed), new Not(Terms.isTrue(keepsScale(measure, removed)))))
                : Terms.notNull(removed);
    }

    /**
     * Whether a value that remains has the sum's scale. One does if no removed value had it, or if the scales add up to
     * more than smaller ones could. It is unknown for NaN and the infinities, which have no scale.
     */
    private Expression keepsScale(Measure sum, Column removed) {
        Expression scale = Formulas.call("scale", merger.total(sum));
        Expression count = merger.total(Formulas.counting(sum.argument(), shape.notNull()));
        Expression mostOfSmaller = Formulas.call("*", Formulas.call("-", scale, Terms.bigint(1)), count);
        return Terms.or(List.of(
                new Comparison(Relation.LESS, Formulas.call("scale", removed), scale),
                new Comparison(Relation.GREATER, merger.total(sum.scales()), mostOfSmaller)));
    }

    /** Whether a stored row with this count of base rows takes them away. */
    public static Expression subtracts(Expression count) {
        return new Comparison(Relation.LESS, count, Terms.bigint(0));
    }

    private Expression partial(Measure measure) {
        return stored.get(shape.keys().size() + shape.measures().indexOf(measure));
    }
}
