package dev.asterism.planner.physical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.FilterExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.executor.plan.LookupMergeExec;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ProjectExec;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LookupJoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lowers index access and lookup joins. */
final class Lookups {
    private Lookups() {}

    /** A lookup by constant keys in a lowered scan. */
    static Channels byConstants(LookupNode lookup, Channels scan) {
        Substitution binding = scan.binding();
        ParameterizedLookupExec.ConstantKeys constants = new ParameterizedLookupExec.ConstantKeys(
                lookup.search.prefixes(),
                lookup.search.low(),
                lookup.search.high(),
                binding.read(Terms.and(lookup.conditions)),
                lookup.search.forced());
        return new Channels(
                new ParameterizedLookupExec(
                        scan.plan(),
                        lookup.search.index(),
                        lookup.search.keys().stream().map(scan::channelOf).toList(),
                        constants,
                        Channels.condition(lookup.search.residual(), scan.layout()),
                        binding.read(scan.layout())),
                scan.layout());
    }

    /** {@code lower} gives a plan's channels, for the columns that are read of it. */
    static Channels join(LookupJoinNode node, BitSet needed, BiFunction<PlanNode, BitSet, Channels> lower) {
        JoinNode join = node.join();
        JoinCondition condition = new JoinCondition(node.keys, node.residual);
        BitSet carried = Columns.union(needed, Columns.ids(node.residual));
        BitSet read = Columns.union(carried, Columns.ids(Columns.concat(condition.leftKeys(), condition.rightKeys())));
        Channels input = lower.apply(join.left(), read).only(carried, condition.leftKeys());
        Channels table = lower.apply(join.right(), read).only(carried, condition.rightKeys());
        List<JoinKey> keys = HashKeys.bind(node.keys, input, table);
        List<Expression> joined = Channels.joined(join, input, table);
        List<Integer> channels = IntStream.range(0, joined.size())
                .filter(channel -> joined.get(channel) instanceof Column column && needed.get(column.channel()))
                .boxed()
                .toList();
        LookupMergeExec merge = new LookupMergeExec(
                join.kind,
                input.plan().types(),
                lookupSide(table.plan(), node.index, keys),
                Channels.condition(node.residual, Columns.concat(input.layout(), table.layout())),
                channels);
        return new Channels(
                new LookupJoinExec(input.plan(), keys, merge, node.limit),
                channels.stream().map(joined::get).toList());
    }

    /** Takes apart what a table was lowered to: a projection, if any, over a scan with or below its filter. */
    private static ParameterizedLookupExec lookupSide(
            PhysicalPlan rows, @Nullable KeyDefinition index, List<JoinKey> keys) {
        PhysicalPlan table = rows;
        List<DataType> types = rows.types();
        List<Expression> projections = IntStream.range(0, types.size())
                .<Expression>mapToObj(channel -> new Column(channel, types.get(channel)))
                .toList();
        while (table instanceof ProjectExec project) {
            projections = Fusion.inlining(project).read(projections);
            table = project.input();
        }
        Expression filter = null;
        if (table instanceof FilterExec filtered) {
            filter = filtered.condition();
            table = filtered.input();
        } else if (table instanceof ScanExec scan) {
            filter = scan.filter();
            table = new ScanExec(scan.tableId(), scan.tableName(), scan.columns(), null);
        }
        List<Integer> keyChannels = new ArrayList<>();
        for (JoinKey key : keys) {
            keyChannels.add(((Column) projections.get(key.buildChannel())).channel());
        }
        return new ParameterizedLookupExec(table, index, keyChannels, null, filter, projections);
    }
}
