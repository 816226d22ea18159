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
import dev.asterism.planner.rollup.Measure;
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

/** The plans that compute a rollup's rows and keep them current. All but {@link #find} give the rollup's own columns. */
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
     */
    public PhysicalPlan sumUp(int fact, Snapshot snapshot, boolean subtracts, boolean usesIndexes) {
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
        PlanNode groups =
                new AggregateNode(FilterNode.of(Objects.requireNonNull(rows), shape.conditions()), keys, calls, null);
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

    /** A row for each group from which a least or a greatest value may have been removed. */
    public PhysicalPlan lostExtremes(TableData rows) {
        ColumnIds ids = new ColumnIds();
        List<Column> columns = storedColumns(ids);
        int keyCount = shape.keys().size();
        List<Definition<AggregateCall>> calls = new ArrayList<>();
        List<Expression> lost = new ArrayList<>();
        for (int i = 0; i < shape.measures().size(); i++) {
            Measure measure = shape.measures().get(i);
            if (measure.isExtreme()) {
                for (Relation sign : List.of(Relation.LESS, Relation.GREATER)) {
                    Expression filter = new Comparison(sign, columns.get(keyCount), Terms.bigint(0));
                    calls.add(new Definition<>(
                            ids.create(measure.type()),
                            new AggregateCall(
                                    measure.call().function(),
                                    List.of(columns.get(keyCount + i)),
                                    false,
                                    filter,
                                    List.of(),
                                    measure.type())));
                }
                lost.add(new Comparison(
                        Relation.EQUAL,
                        calls.get(calls.size() - 2).column(),
                        calls.get(calls.size() - 1).column()));
            }
        }
        PlanNode groups = new AggregateNode(
                NetRows.stored(new StoredTable(rollup.table(), rows), columns, Clusters.create()),
                columns.stream().limit(keyCount).map(ids::define).toList(),
                calls,
                null);
        return lower(new Projection(new FilterNode(groups, List.of(Terms.or(lost))), List.of(Terms.TRUE)), ids, false);
    }

    /** Some values of those rows of the table at a place that pass conditions. With no values, their ids. */
    public PhysicalPlan find(int place, StoredTable table, List<Expression> conditions, List<Expression> values) {
        ColumnIds ids = new ColumnIds();
        ScanNode scan = scan(place, table, ids.create(Expressions.types(shape.channels())), Clusters.create());
        Column rowId = ids.create(DataType.BIGINT);
        ColumnDefinition rowIds =
                new ColumnDefinition(ScanExec.ScanColumn.ROW_ID, "$row", DataType.BIGINT, false, null, null);
        PlanNode rows = scan.reading(Columns.concat(scan.columns, List.of(new Definition<>(rowId, rowIds))));
        return lower(
                new Projection(FilterNode.of(rows, conditions), values.isEmpty() ? List.of(rowId) : values), ids, true);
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
