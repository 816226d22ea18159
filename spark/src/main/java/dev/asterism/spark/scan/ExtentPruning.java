package dev.asterism.spark.scan;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Relation;
import dev.asterism.spark.folder.SparkContexts;
import dev.asterism.spark.star.FlatRow;
import dev.asterism.storage.share.ColumnRange;
import dev.asterism.storage.share.SharedState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the fact's extents in which a row could pass. Each condition is turned into one on an extent's bounds, and those
 * are tested as a batch with a row for each extent, so that values compare just as they do in a scan.
 */
final class ExtentPruning {
    private static final Expression POSSIBLY = new Expression.Literal(true, DataType.BOOLEAN);

    /** A longer list is tested by its least and greatest value. */
    private static final int MAX_ALTERNATIVES = 256;

    private final FlatRow row;
    private final SharedState state;
    private final List<Part> parts;
    private final List<FlatVector> channels = new ArrayList<>();
    private final Map<Integer, Bounds> boundsByField = new HashMap<>();

    private record Bounds(Expression minimum, Expression maximum, Expression hasNulls, Expression hasValues) {}

    private ExtentPruning(FlatRow row, SharedState state) {
        this.row = row;
        this.state = state;
        this.parts = state.parts(row.fact().id());
    }

    static List<Part> survivors(FlatRow row, SharedState state, List<Expression> conditions) {
        ExtentPruning pruning = new ExtentPruning(row, state);
        if (conditions.isEmpty() || pruning.parts.isEmpty()) {
            return pruning.parts;
        }
        Expression test = pruning.couldHold(new Expression.And(conditions));
        int[] kept = new int[pruning.parts.size()];
        int count = Evaluators.selector(test, SparkContexts.now().context())
                .select(Batch.of(kept.length, pruning.channels), kept);
        return Arrays.stream(kept, 0, count).mapToObj(pruning.parts::get).toList();
    }

    /** Never NULL. */
    private Expression couldHold(Expression condition) {
        if (condition instanceof Expression.And || condition instanceof Expression.Or) {
            return condition.withOperands(
                    condition.operands().stream().map(this::couldHold).toList());
        } else if (condition instanceof Expression.Comparison comparison
                && comparison.right() instanceof Expression.Literal value) {
            return couldCompare(comparison.left(), comparison.relation(), value);
        } else if (condition instanceof Expression.In in) {
            return couldBeAmong(in);
        } else if (condition instanceof Expression.IsNull test) {
            return bounds(test.operand()).map(Bounds::hasNulls).orElse(POSSIBLY);
        } else if (condition instanceof Expression.Not not && not.operand() instanceof Expression.IsNull test) {
            return bounds(test.operand()).map(Bounds::hasValues).orElse(POSSIBLY);
        }
        return POSSIBLY;
    }

    private Expression couldBeAmong(Expression.In in) {
        if (in.candidates().size() <= MAX_ALTERNATIVES) {
            return new Expression.Or(in.candidates().stream()
                    .map(candidate -> couldCompare(in.value(), Relation.EQUAL, (Expression.Literal) candidate))
                    .toList());
        }
        DataType type = in.value().type();
        List<Expression.Literal> values = in.candidates().stream()
                .map(Expression.Literal.class::cast)
                .filter(literal -> literal.value() != null)
                .toList();
        Comparator<Expression.Literal> order =
                (left, right) -> Values.single(type, left.value()).compare(0, Values.single(type, right.value()), 0);
        return values.isEmpty()
                ? POSSIBLY
                : new Expression.And(List.of(
                        couldCompare(in.value(), Relation.GREATER_OR_EQUAL, Collections.min(values, order)),
                        couldCompare(in.value(), Relation.LESS_OR_EQUAL, Collections.max(values, order))));
    }

    private Expression couldCompare(Expression column, Relation relation, Expression.Literal value) {
        Bounds bounds = value.value() == null ? null : bounds(column).orElse(null);
        if (bounds == null) {
            return POSSIBLY;
        }
        Expression within = switch (relation) {
            case EQUAL, NOT_DISTINCT ->
                new Expression.And(List.of(
                        new Expression.Comparison(Relation.LESS_OR_EQUAL, bounds.minimum(), value),
                        new Expression.Comparison(Relation.GREATER_OR_EQUAL, bounds.maximum(), value)));
            case LESS, LESS_OR_EQUAL -> new Expression.Comparison(relation, bounds.minimum(), value);
            case GREATER, GREATER_OR_EQUAL -> new Expression.Comparison(relation, bounds.maximum(), value);
            case NOT_EQUAL -> POSSIBLY;
        };
        return new Expression.And(
                List.of(bounds.hasValues(), new Expression.Coalesce(List.of(within, POSSIBLY), DataType.BOOLEAN)));
    }

    private Optional<Bounds> bounds(Expression value) {
        return value instanceof Expression.Column column
                        && row.fields().get(column.channel()).role() == FlatRow.FACT
                ? Optional.of(boundsByField.computeIfAbsent(column.channel(), field -> read(column)))
                : Optional.empty();
    }

    private Bounds read(Expression.Column column) {
        int columnId = row.fields().get(column.channel()).column().id();
        List<ColumnRange> ranges = parts.stream()
                .map(part -> state.range(row.fact().id(), part, columnId))
                .toList();
        return new Bounds(
                channel(column.type(), ranges, ColumnRange::minimum),
                channel(column.type(), ranges, ColumnRange::maximum),
                channel(DataType.BOOLEAN, ranges, range -> LongVector.of(range.hasNulls() ? 1 : 0)),
                channel(DataType.BOOLEAN, ranges, range -> LongVector.of(range.hasValues() ? 1 : 0)));
    }

    private Expression channel(DataType type, List<ColumnRange> ranges, Function<ColumnRange, FlatVector> value) {
        VectorBuilder values = new VectorBuilder(type.layout(), ranges.size());
        ranges.forEach(range -> values.append(value.apply(range), 0));
        channels.add(values.build());
        return new Expression.Column(channels.size() - 1, type);
    }
}
