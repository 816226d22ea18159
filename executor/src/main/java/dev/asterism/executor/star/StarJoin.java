package dev.asterism.executor.star;

import dev.asterism.executor.aggregate.HashAggregation;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.join.BuildSide;
import dev.asterism.executor.join.KeyPaths;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.OperatorFactory;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.StarJoinExec.Arm;
import dev.asterism.executor.stream.Filter;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link StarJoinExec}. Every arm is built first, and hands its keys to the fact's scan. The scan skips blocks by
 * them and tests them on narrow blocks, most selective first as it observes. Only the surviving rows look up the arms'
 * columns, and grouping columns arrive as small codes that address the aggregate's groups. An arm whose keys are not
 * compact integers is probed as a hash table after the scan, and one whose keys repeat expands its matches.
 */
public final class StarJoin {
    private StarJoin() {}

    public static OperatorFactory open(StarJoinExec plan, Run run) {
        Supplier<OperatorFactory> rows =
                () -> plan.filter() == null ? join(plan, run) : Filter.open(plan.filter(), join(plan, run), run);
        return plan.aggregation() == null ? rows.get() : HashAggregation.open(plan.aggregation(), rows, run);
    }

    private static OperatorFactory join(StarJoinExec plan, Run run) {
        BitSet grouping = groupingChannels(plan.aggregation());
        BitSet read = conditionChannels(plan);
        List<BuildSide> tables = new ArrayList<>();
        Run narrowed = run;
        int first = plan.fact().types().size();
        for (Arm arm : plan.arms()) {
            List<Integer> needed = new ArrayList<>();
            int width = arm.suppliesColumns() ? arm.plan().types().size() : 0;
            for (int channel = 0; channel < width; channel++) {
                if (plan.aggregation() == null || grouping.get(first + channel) || read.get(first + channel)) {
                    needed.add(channel);
                }
            }
            first += width;
            BuildSide table = ArmCoder.build(arm, needed, narrowed);
            tables.add(table);
            if (table.rulesOutEveryRow()) {
                tables.forEach(BuildSide::close);
                return BatchesFactory.empty();
            }
            List<Arm> unbuilt = plan.arms().subList(tables.size(), plan.arms().size());
            narrowed = KeyPaths.toRestOfStar(plan, arm, table, unbuilt, narrowed);
        }
        List<DataType> types = plan.fact().types();
        OperatorFactory rows = narrowed.open(plan.fact());
        for (int i = 0; i < tables.size(); i++) {
            Arm arm = plan.arms().get(i);
            List<DataType> supplied = arm.suppliesColumns() ? arm.plan().types() : List.of();
            int end = types.size() + supplied.size();
            tables.get(i).encode(grouping.get(types.size(), end), read.get(types.size(), end));
            rows = tables.get(i).join(rows, types, plan.fact(), null);
            types = Stream.concat(types.stream(), supplied.stream()).toList();
        }
        return rows;
    }

    /** The channels that the filter and the aggregates read. */
    private static BitSet conditionChannels(StarJoinExec plan) {
        List<Expression> expressions = new ArrayList<>(Expressions.conjuncts(plan.filter()));
        if (plan.aggregation() != null) {
            for (AggregateCall call : plan.aggregation().calls()) {
                expressions.addAll(call.arguments());
                call.order().forEach(key -> expressions.add(key.value()));
                expressions.addAll(Expressions.conjuncts(call.filter()));
            }
        }
        BitSet channels = new BitSet();
        expressions.forEach(expression -> channels.or(Expressions.channels(expression)));
        return channels;
    }

    private static BitSet groupingChannels(@Nullable Aggregation aggregation) {
        BitSet channels = new BitSet();
        if (aggregation != null) {
            aggregation.keys().forEach(key -> channels.or(Expressions.channels(key)));
        }
        return channels;
    }
}
