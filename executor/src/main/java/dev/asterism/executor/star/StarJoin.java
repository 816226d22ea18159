package dev.asterism.executor.star;

import dev.asterism.executor.aggregate.HashAggregation;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.join.BuildSide;
import dev.asterism.executor.join.KeyPaths;
import dev.asterism.executor.pipeline.BatchesFactory;
import dev.asterism.executor.pipeline.MappingFactory;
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
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link StarJoinExec}. Every arm is built first, and hands its keys to the fact's scan. The scan skips blocks by
 * them and tests them on narrow blocks, most selective first as it observes. Only the surviving rows look up the arms'
 * columns, and grouping columns arrive as small codes that address the aggregate's groups. An arm whose keys are not
 * compact integers is probed as a hash table after the scan, and one whose keys repeat expands its matches.
 */
public final class StarJoin {
    private final StarJoinExec plan;
    private final Run run;
    private final BitSet read;

    /** The arms that are built and not yet joined, or none if one of them rules out every row. */
    private List<BuildSide> tables = List.of();

    /** The run in which the arms' keys are known to the scans below the fact. */
    private Run narrowed;

    /** By their positions, the arms that have numbers. They serve again if the aggregate reads its input twice. */
    private final Map<Integer, BuildSide> kept = new HashMap<>();

    private boolean joinedBefore;

    private StarJoin(StarJoinExec plan, Run run) {
        this.plan = plan;
        this.run = run;
        narrowed = run;
        read = conditionChannels(plan);
    }

    public static OperatorFactory open(StarJoinExec plan, Run run) {
        StarJoin star = new StarJoin(plan, run);
        star.buildArms();
        Aggregation aggregation = plan.aggregation();
        if (aggregation == null) {
            return star.join(null, null);
        }
        NumberedKeys numbered = new NumberedKeys(plan, aggregation, star.tables);
        if (numbered.isEmpty()) {
            return HashAggregation.open(aggregation, () -> star.join(aggregation, null), run);
        }
        IntStream.range(0, star.tables.size())
                .filter(arm -> numbered.addedTo(arm) > 0)
                .forEach(arm -> star.kept.put(arm, star.tables.get(arm)));
        Aggregation byNumbers = numbered.aggregation();
        OperatorFactory groups = HashAggregation.open(byNumbers, () -> star.join(byNumbers, numbered), run);
        return new MappingFactory(groups, () -> numbered::restore, channel -> -1)
                .onClose(() -> star.kept.values().forEach(BuildSide::close));
    }

    private void buildArms() {
        BitSet grouping = groupingChannels(plan.aggregation());
        tables = new ArrayList<>();
        narrowed = run;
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
            BuildSide known = kept.get(tables.size());
            BuildSide table = known != null ? known : ArmCoder.build(arm, needed, narrowed);
            tables.add(table);
            if (table.rulesOutEveryRow()) {
                tables.forEach(BuildSide::close);
                tables = List.of();
                return;
            }
            List<Arm> unbuilt = plan.arms().subList(tables.size(), plan.arms().size());
            narrowed = KeyPaths.toRestOfStar(plan, arm, table, unbuilt, narrowed);
        }
    }

    /** The joined rows that pass the filter. */
    private OperatorFactory join(@Nullable Aggregation aggregation, @Nullable NumberedKeys numbered) {
        if (joinedBefore) {
            buildArms();
        }
        joinedBefore = true;
        if (tables.size() < plan.arms().size()) {
            return BatchesFactory.empty();
        }
        BitSet grouping = groupingChannels(aggregation);
        List<DataType> types = plan.fact().types();
        OperatorFactory rows = narrowed.open(plan.fact());
        int first = types.size();
        for (int i = 0; i < tables.size(); i++) {
            Arm arm = plan.arms().get(i);
            List<DataType> supplied = arm.suppliesColumns() ? arm.plan().types() : List.of();
            int end = first + supplied.size();
            tables.get(i).encode(grouping.get(first, end), read.get(first, end));
            rows = tables.get(i).join(rows, types, plan.fact(), null);
            types = new ArrayList<>(types);
            types.addAll(supplied);
            types.addAll(Collections.nCopies(numbered == null ? 0 : numbered.addedTo(i), DataType.BIGINT));
            first = end;
        }
        // Only the joins hold the arms now, so those that they close can be collected.
        tables = List.of();
        rows = numbered == null ? rows : numbered.withNumbersLast(rows);
        return plan.filter() == null ? rows : Filter.open(plan.filter(), rows, run);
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
