package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.Clusters;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.StatementPlan;
import dev.asterism.planner.lookup.IndexLookupRule;
import dev.asterism.planner.lookup.LookupJoinRule;
import dev.asterism.planner.optimize.Optimizer;
import dev.asterism.planner.rewrite.DeterminedGroupsRule;
import dev.asterism.planner.rewrite.JoinRemovalRule;
import dev.asterism.planner.rollup.Damage;
import dev.asterism.planner.rollup.GroupSet;
import dev.asterism.planner.rollup.NetRows;
import dev.asterism.planner.rollup.Rollup;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.planner.rule.OptimizerOptions;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.planner.schema.StoredTable;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;

/** The plans that compute a rollup's rows and keep them current. */
public final class RollupPlans {
    /** The id under which a plan reads the fact rows that it is given, since the same table may also be a dimension. */
    public static final long FACTS = -1;

    private final Rollup rollup;
    private final RollupShape shape;

    public RollupPlans(Rollup rollup) {
        this.rollup = rollup;
        this.shape = rollup.shape();
    }

    /** What a plan sees of the table at some place, when it is given only some of its rows. */
    public TableDefinition excerpt(int table) {
        TableDefinition whole = shape.tables().get(table).definition();
        List<ColumnDefinition> columns = shape.channelsOf(table).stream()
                .mapToObj(channel -> shape.columns().get(channel).column())
                .toList();
        // Rows cannot be held without a column, even to be counted.
        List<ColumnDefinition> held = columns.isEmpty() ? whole.columns().subList(0, 1) : columns;
        return new TableDefinition(FACTS, whole.schema(), whole.name(), held, List.of(), List.of(), List.of(), null);
    }

    /**
     * Sums up the rows that a snapshot has as {@link #FACTS}, in the place of one table.
     *
     * @param subtracts whether the rows take those facts away
     * @param conditions further ones, on the shape's channels
     */
    public PhysicalPlan sumUp(
            int fact, Snapshot snapshot, boolean subtracts, boolean usesIndexes, List<Expression> conditions) {
        ColumnIds ids = new ColumnIds();
        List<Column> columns = ids.create(Expressions.types(shape.channels()));
        RelOptCluster cluster = Clusters.create();
        PlanNode rows = null;
        for (int place = 0; place < shape.tables().size(); place++) {
            RollupShape.Table table = shape.tables().get(place);
            TableDefinition definition = place == fact ? excerpt(place) : table.definition();
            PlanNode scan = scan(place, new StoredTable(definition, snapshot.data(definition.id())), columns, cluster);
            rows = rows == null
                    ? scan
                    : new JoinNode(table.isOptional() ? JoinKind.LEFT : JoinKind.INNER, rows, scan, table.on());
        }
        List<Definition<Expression>> keys =
                shape.keys().stream().map(ids::define).toList();
        List<Definition<AggregateCall>> calls = shape.measures().stream()
                .map(measure -> new Definition<>(ids.create(measure.type()), measure.call()))
                .toList();
        List<Expression> fields = new ArrayList<>(Definition.columns(keys));
        for (int i = 0; i < calls.size(); i++) {
            Column total = calls.get(i).column();
            fields.add(
                    subtracts && shape.measures().get(i).isSubtractable()
                            ? new Call("negate", List.of(total), total.type())
                            : total);
        }
        PlanNode groups = new AggregateNode(
                FilterNode.of(Objects.requireNonNull(rows), Columns.concat(shape.conditions(), conditions)),
                keys,
                calls,
                null);
        Expression hasRows = new Comparison(Relation.GREATER, calls.get(0).column(), Terms.bigint(0));
        return lower(new Projection(new FilterNode(groups, List.of(hasRows)), fields), ids, usesIndexes);
    }

    /** One row for each group, from the rollup's rows. */
    public PhysicalPlan consolidate(TableData rows) {
        ColumnIds ids = new ColumnIds();
        List<Column> columns = storedColumns(ids);
        PlanNode net = NetRows.of(
                shape, new StoredTable(rollup.table(), rows), columns, Columns.ids(columns), ids, Clusters.create());
        return lower(new Projection(net, List.copyOf(columns)), ids, false);
    }

    /** The keys of the rollup's rows that subtract, and then their counts. */
    public PhysicalPlan removals(TableData rows) {
        ColumnIds ids = new ColumnIds();
        List<Column> columns = storedColumns(ids);
        int count = shape.keys().size();
        PlanNode negative = new FilterNode(stored(rows, columns), List.of(Damage.subtracts(columns.get(count))));
        return lower(new Projection(negative, List.copyOf(columns.subList(0, count + 1))), ids, false);
    }

    /** The keys of those among some groups whose totals a removal may have left wrong. */
    public PhysicalPlan damaged(TableData rows, GroupSet among) {
        ColumnIds ids = new ColumnIds();
        List<Column> columns = storedColumns(ids);
        return lower(
                Damage.groups(shape, FilterNode.of(stored(rows, columns), among.conditions(columns)), columns, ids),
                ids,
                false);
    }

    /** The id of each of the rollup's rows in some groups, and its count of base rows. */
    public PhysicalPlan rowsOf(TableData rows, GroupSet groups) {
        ColumnIds ids = new ColumnIds();
        List<Column> columns = storedColumns(ids);
        Column rowId = ids.create(DataType.BIGINT);
        PlanNode found = FilterNode.of(withIds(stored(rows, columns), rowId), groups.conditions(columns));
        return lower(
                new Projection(found, List.of(rowId, columns.get(shape.keys().size()))), ids, false);
    }

    /** Some values of those rows of the table at a place that pass conditions. With no values, their ids. */
    public PhysicalPlan find(int place, StoredTable table, List<Expression> conditions, List<Expression> values) {
        ColumnIds ids = new ColumnIds();
        ScanNode scan = scan(place, table, ids.create(Expressions.types(shape.channels())), Clusters.create());
        Column rowId = ids.create(DataType.BIGINT);
        PlanNode rows = FilterNode.of(withIds(scan, rowId), conditions);
        return lower(new Projection(rows, values.isEmpty() ? List.of(rowId) : values), ids, true);
    }

    private static PlanNode withIds(ScanNode scan, Column rowId) {
        ColumnDefinition rowIds =
                new ColumnDefinition(ScanExec.ScanColumn.ROW_ID, "$row", DataType.BIGINT, false, null, null);
        return scan.reading(Columns.concat(scan.columns, List.of(new Definition<>(rowId, rowIds))));
    }

    private ScanNode stored(TableData rows, List<Column> columns) {
        return NetRows.stored(new StoredTable(rollup.table(), rows), columns, Clusters.create());
    }

    private List<Column> storedColumns(ColumnIds ids) {
        return ids.create(
                rollup.table().columns().stream().map(ColumnDefinition::type).toList());
    }

    private ScanNode scan(int place, StoredTable table, List<Column> columns, RelOptCluster cluster) {
        return new ScanNode(
                cluster,
                table,
                shape.channelsOf(place).stream()
                        .mapToObj(channel -> new Definition<>(
                                columns.get(channel),
                                shape.columns().get(channel).column()))
                        .toList());
    }

    /** No join is removed, since the keys that would prove it needless may be younger than the rows. */
    private static PhysicalPlan lower(Projection rows, ColumnIds ids, boolean usesIndexes) {
        Set<String> disabled = Stream.concat(
                        Stream.of(JoinRemovalRule.class, DeterminedGroupsRule.class),
                        usesIndexes ? Stream.empty() : Stream.of(IndexLookupRule.class, LookupJoinRule.class))
                .map(Class::getSimpleName)
                .collect(Collectors.toSet());
        return Optimizer.optimize(
                        new StatementPlan(rows, new SharedPlans(), ids),
                        new OptimizerOptions(disabled, true, true, List.of(), Hints.NONE, null))
                .plan();
    }
}
