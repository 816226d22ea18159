package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.AggregateFunction;
import dev.asterism.executor.evaluate.EvaluatorList;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.fuse.FusedSums;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.MappingFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.executor.pipeline.SlicesFactory;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.AggregateExec;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs an {@link Aggregation}. Its expressions are evaluated once, and the finest grouping sets collect them. */
public final class HashAggregation {
    /** With fewer aggregates and operations, separate passes over a batch are as fast as {@link FusedSums}. */
    private static final int MIN_FUSED_WORK = 3;

    private final Aggregation aggregation;
    private final Run run;
    private final Reservation memory;
    private final List<List<Integer>> sets;

    /** What the channels of a prepared batch hold: the keys, then the aggregates' other inputs. */
    private final List<Expression> prepared;

    private final List<Grouping> groupings = new ArrayList<>();

    private HashAggregation(Aggregation aggregation, Reservation memory, Run run) {
        this.aggregation = aggregation;
        this.run = run;
        this.memory = memory;
        prepared = new ArrayList<>(aggregation.keys());
        sets = aggregation.groupingSets().isEmpty()
                ? List.of(IntStream.range(0, prepared.size()).boxed().toList())
                : aggregation.groupingSets();
        List<Grouping.Call> calls = new ArrayList<>();
        for (AggregateCall call : aggregation.calls()) {
            AggregateFunction function = AggregateFunction.ofGroups(call);
            calls.add(new Grouping.Call(
                    function, function.inputs().stream().map(this::channelOf).toList()));
        }
        for (List<Integer> set : sets) {
            groupings.add(new Grouping(Expressions.types(prepared), set, calls));
        }
    }

    public static OperatorFactory open(AggregateExec node, Run run) {
        return open(node.aggregation(), () -> run.open(node.input()), run);
    }

    /** Aggregates all the rows of an input, which is opened a second time if the groups outgrow memory. */
    public static OperatorFactory open(Aggregation aggregation, Supplier<OperatorFactory> input, Run run) {
        Supplier<OperatorFactory> rows = input;
        for (Aggregation stage : DistinctStages.of(aggregation)) {
            Supplier<OperatorFactory> before = rows;
            rows = () -> BoundedAggregation.open(aggregation, stage, before, run);
        }
        return rows.get();
    }

    /** Runs one stage in memory. The result takes over the reservation. */
    static OperatorFactory run(Aggregation stage, OperatorFactory input, Reservation memory, Run run) {
        return new HashAggregation(stage, memory, run).aggregate(input);
    }

    private int channelOf(Expression input) {
        int channel = Evaluators.isVolatile(input) ? -1 : prepared.indexOf(input);
        if (channel >= 0) {
            return channel;
        }
        prepared.add(input);
        return prepared.size() - 1;
    }

    private OperatorFactory aggregate(OperatorFactory input) {
        boolean[] needRows = Subtotals.needRows(groupings);
        List<Integer> collected = IntStream.range(0, sets.size())
                .filter(set -> needRows[set])
                .boxed()
                .toList();
        List<PartitionedGroups> partitions = collected.stream()
                .map(set -> new PartitionedGroups(groupings.get(set), memory, run))
                .toList();
        Supplier<List<GroupCollector>> newCollectors = () -> IntStream.range(0, collected.size())
                .mapToObj(i -> new GroupCollector(groupings.get(collected.get(i)), partitions.get(i), memory, run))
                .toList();
        List<BlockTotals> ofBlocks = BlockTotals.divert(aggregation, input, newCollectors, memory, run);
        List<List<GroupCollector>> ofBatches = collect(
                input,
                newCollectors,
                collected.size() == 1 && !sets.get(collected.get(0)).isEmpty());
        List<List<GroupCollector>> byThread = new ArrayList<>(BlockTotals.finish(ofBlocks));
        byThread.addAll(ofBatches);
        Map<Integer, List<GroupSlice>> groups = new TreeMap<>();
        for (int i = 0; i < collected.size(); i++) {
            int position = i;
            groups.put(
                    collected.get(i),
                    GroupCollector.finish(
                            byThread.stream()
                                    .map(collectors -> collectors.get(position))
                                    .toList(),
                            run));
        }
        Subtotals.complete(groupings, groups, memory, run);
        SlicesFactory output = new SlicesFactory(run.batchRows(), memory);
        groups.forEach((set, slices) -> slices.forEach(
                slice -> output.add((from, count) -> rows(set, slice.table(), from, count), slice.from(), slice.to())));
        return output;
    }

    /** Drains the input into each thread's collectors. Sums can be fused only for one grouping set that has keys. */
    private List<List<GroupCollector>> collect(
            OperatorFactory input, Supplier<List<GroupCollector>> newCollectors, boolean mayFuse) {
        if (!mayFuse || newSums() == null) {
            return run
                    .drain(
                            new MappingFactory(input, () -> evaluating(prepared), channel -> -1),
                            () -> new ThreadSink(newCollectors.get()))
                    .stream()
                    .map(ThreadSink::collectors)
                    .toList();
        }
        int keyCount = aggregation.keys().size();
        Supplier<UnaryOperator<Batch>> keysBesideInput = () -> {
            UnaryOperator<Batch> keys = evaluating(aggregation.keys());
            return batch -> keys.apply(batch).beside(batch);
        };
        Supplier<FusingSink> newSink = () -> new FusingSink(
                newCollectors.get().get(0),
                Objects.requireNonNull(newSums()),
                keyCount,
                prepared.subList(keyCount, prepared.size()),
                run);
        return run.drain(new MappingFactory(input, keysBesideInput, channel -> -1), newSink).stream()
                .map(sink -> List.of(sink.collector()))
                .toList();
    }

    private @Nullable FusedSums newSums() {
        FusedSums sums = FusedSums.of(aggregation.calls(), run.evaluation());
        return sums == null || sums.work() < MIN_FUSED_WORK ? null : sums;
    }

    private UnaryOperator<Batch> evaluating(List<Expression> expressions) {
        EvaluatorList evaluators = new EvaluatorList(expressions, run.evaluation());
        return batch -> Batch.of(batch.rowCount(), evaluators.evaluate(batch));
    }

    private Batch rows(int set, GroupTable table, int from, int count) {
        List<ColumnSource> columns = new ArrayList<>();
        for (Expression key : aggregation.keys()) {
            int place = sets.get(set).indexOf(columns.size());
            columns.add(
                    place >= 0
                            ? table.key(place, from, count)
                            : ConstantVector.ofNull(key.type().layout(), count));
        }
        for (int call = 0; call < aggregation.calls().size(); call++) {
            columns.add(table.result(call, from, count));
        }
        if (!aggregation.groupingSets().isEmpty()) {
            columns.add(new ConstantVector(new LongVector(new long[] {set}, 1, null), count));
        }
        return Batch.of(count, columns);
    }

    private record ThreadSink(List<GroupCollector> collectors) implements Sink {
        @Override
        public void add(Batch prepared, int morsel) {
            for (GroupCollector collector : collectors) {
                collector.add(prepared, morsel);
            }
        }
    }
}
