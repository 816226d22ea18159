package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.executor.spill.HashPartitions;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.executor.spill.Steps;
import dev.asterism.executor.stream.Projection;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one grouping set through disk. The rows are divided by their keys, again and again, until a partition's
 * groups fit in memory. A partition that dividing does not shrink has a {@link LargeGroup}, which is taken out.
 */
final class SpilledAggregation {
    /** Its keys are columns, and it has no grouping sets. */
    private final Aggregation aggregation;

    private final List<DataType> types;
    private final int[] keyChannels;
    private final List<Expression> output;
    private final Steps steps;
    private final Run run;

    /** The rows have the given types, of which the first are those of all of the whole aggregation's keys. */
    private SpilledAggregation(
            Aggregation whole, int set, List<AggregateCall> calls, List<DataType> types, Steps steps, Run run) {
        List<Integer> keys = whole.groupingSets().isEmpty()
                ? IntStream.range(0, whole.keys().size()).boxed().toList()
                : whole.groupingSets().get(set);
        this.types = types;
        this.steps = steps;
        this.run = run;
        keyChannels = keys.stream().mapToInt(Integer::intValue).toArray();
        aggregation = new Aggregation(
                keys.stream()
                        .<Expression>map(key -> new Expression.Column(key, types.get(key)))
                        .toList(),
                List.of(),
                calls);
        output = new ArrayList<>();
        for (int key = 0; key < whole.keys().size(); key++) {
            output.add(
                    keys.contains(key)
                            ? new Expression.Column(keys.indexOf(key), types.get(key))
                            : new Expression.Literal(null, types.get(key)));
        }
        for (int call = 0; call < calls.size(); call++) {
            output.add(new Expression.Column(keys.size() + call, calls.get(call).type()));
        }
        if (!whole.groupingSets().isEmpty()) {
            output.add(new Expression.Literal((long) set, DataType.INTEGER));
        }
    }

    /** Writes the keys and the columns that the calls read to disk. The groups are computed as they are read. */
    static OperatorFactory open(Aggregation whole, OperatorFactory input, Run run) {
        List<Expression> stored = new ArrayList<>(whole.keys());
        List<AggregateCall> calls =
                whole.calls().stream().map(call -> overStored(call, stored)).toList();
        List<DataType> types = Expressions.types(stored);
        OperatorFactory rows = Projection.open(stored, input, run);
        Steps steps = new Steps(run);
        if (whole.groupingSets().isEmpty()) {
            OperatorFactory none = new SpilledAggregation(whole, 0, calls, types, steps, run).divide(rows, 0);
            return steps.serve(() -> none);
        }
        RowStore all = new RowStore(run.tempFile()).fill(rows, run);
        steps.onClose(all::close);
        List<Supplier<OperatorFactory>> sets = new ArrayList<>();
        for (int set = 0; set < whole.groupingSets().size(); set++) {
            SpilledAggregation one = new SpilledAggregation(whole, set, calls, types, steps, run);
            sets.add(() -> Objects.requireNonNullElseGet(one.tryInMemory(all), () -> one.divide(all.scan(), 0)));
        }
        return steps.serve(() -> steps.insert(sets));
    }

    /** The same call over stored columns, to which those that it reads are added. */
    private static AggregateCall overStored(AggregateCall call, List<Expression> stored) {
        UnaryOperator<Expression> move = expression -> Expressions.replaceColumns(expression, column -> {
            if (!stored.contains(column)) {
                stored.add(column);
            }
            return new Expression.Column(stored.indexOf(column), column.type());
        });
        return new AggregateCall(
                call.function(),
                call.arguments().stream().map(move).toList(),
                call.distinct(),
                call.filter() == null ? null : move.apply(call.filter()),
                call.order().stream()
                        .map(key ->
                                new AggregateCall.Ordering(move.apply(key.value()), key.descending(), key.nullsFirst()))
                        .toList(),
                call.type());
    }

    private OperatorFactory divide(OperatorFactory rows, int level) {
        List<RowStore> parts = new HashPartitions(types, keyChannels, level, BoundedAggregation.OWNER, run)
                .fill(BoundedAggregation.inOrderFor(aggregation, rows, run));
        long total = parts.stream().mapToLong(RowStore::rowCount).sum();
        return steps.insert(parts.stream()
                .filter(part -> part.rowCount() > 0 || keyChannels.length == 0)
                .<Supplier<OperatorFactory>>map(part -> () -> aggregate(part, level + 1, part.rowCount() > total / 2))
                .toList());
    }

    private OperatorFactory aggregate(RowStore part, int level, boolean skewed) {
        try (part) {
            OperatorFactory groups = tryInMemory(part);
            if (groups != null) {
                return groups;
            }
            if (keyChannels.length == 0) {
                return oneGroup(part);
            }
            return skewed ? takeOutFirstGroup(part, level) : divide(part.scan(), level);
        }
    }

    private @Nullable OperatorFactory tryInMemory(RowStore rows) {
        Reservation memory = run.reserve(BoundedAggregation.OWNER);
        OperatorFactory groups = run.forcesSpill() && rows.rowCount() > run.batchRows()
                ? null
                : memory.attempt(() -> BoundedAggregation.inMemory(aggregation, rows.scan(), memory, run));
        if (groups == null) {
            memory.close();
            return null;
        }
        return Projection.open(output, groups, run);
    }

    /** Where one group has most of the rows, the first row is likely to be one of them. */
    private OperatorFactory takeOutFirstGroup(RowStore part, int level) {
        Batch first = part.read(0);
        RowStore rest = new RowStore(run.tempFile());
        try (RowStore group = new RowStore(run.tempFile())) {
            part.forEach(0, part.rowCount(), batch -> {
                run.checkCancelled();
                int[] same = new int[batch.rowCount()];
                int[] others = new int[batch.rowCount()];
                int sameCount = 0;
                for (int row = 0; row < same.length; row++) {
                    if (hasKeyOf(batch, row, first)) {
                        same[sameCount++] = row;
                    } else {
                        others[row - sameCount] = row;
                    }
                }
                group.append(batch.select(same, sameCount));
                rest.append(batch.select(others, same.length - sameCount));
            });
            part.close();
            if (rest.rowCount() > 0) {
                steps.insert(List.of(() -> aggregate(rest, level, false)));
            }
            return oneGroup(group);
        }
    }

    private boolean hasKeyOf(Batch batch, int row, Batch first) {
        for (int channel : keyChannels) {
            if (!ValueOrder.notDistinct(
                    types.get(channel), batch.flatColumn(channel), row, first.flatColumn(channel), 0)) {
                return false;
            }
        }
        return true;
    }

    private OperatorFactory oneGroup(RowStore rows) {
        List<Vector> columns = new ArrayList<>();
        for (int channel : keyChannels) {
            columns.add(rows.read(0).slice(0, 1).column(channel));
        }
        Reservation memory = run.reserve(BoundedAggregation.OWNER);
        for (AggregateCall call : aggregation.calls()) {
            columns.add(LargeGroup.value(AggregateFunction.of(call), rows, memory, run));
        }
        return Projection.open(output, new BatchesFactory(List.of(Batch.of(1, columns)), memory::close), run);
    }
}
