package dev.asterism.planner.rollup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.schema.StoredTable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;

/** A rollup's rows with one for each group that has base rows. As stored, a group may have several, and some subtract. */
public final class NetRows {
    private NetRows() {}

    /** The stored rows, in the given columns: one for each key, and then one for each measure. */
    public static ScanNode stored(StoredTable table, List<Column> columns, RelOptCluster cluster) {
        return new ScanNode(
                cluster,
                table,
                IntStream.range(0, columns.size())
                        .mapToObj(i -> new Definition<>(
                                columns.get(i), table.definitions().get(i)))
                        .toList());
    }

    /** The net rows in the given columns, grouped only by the keys among those that are read. */
    public static PlanNode of(
            RollupShape shape,
            StoredTable table,
            List<Column> columns,
            BitSet read,
            ColumnIds ids,
            RelOptCluster cluster) {
        List<Column> stored = ids.create(Expressions.types(columns));
        int keyCount = shape.keys().size();
        Merger merger = new Merger(
                ids, measure -> stored.get(keyCount + shape.measures().indexOf(measure)), shape.notNull());
        List<Definition<Expression>> totals = IntStream.range(
                        0, shape.measures().size())
                .mapToObj(i -> new Definition<>(
                        columns.get(keyCount + i), merger.total(shape.measures().get(i))))
                .toList();
        List<Definition<Expression>> keys = IntStream.range(0, keyCount)
                .filter(i -> read.get(columns.get(i).channel()))
                .mapToObj(i -> new Definition<Expression>(columns.get(i), stored.get(i)))
                .toList();
        PlanNode groups = new AggregateNode(stored(table, stored, cluster), keys, merger.calls(), null);
        return new BarrierNode(
                new FilterNode(new ComputeNode(groups, totals), List.of(Formulas.exceeds(columns.get(keyCount), 0))));
    }
}
