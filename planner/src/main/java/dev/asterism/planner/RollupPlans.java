package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Call;
import dev.asterism.executor.expression.Expression.Case;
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
import dev.asterism.storage.rollup.RowChanges;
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

    private static final ColumnDefinition ROW_ID =
            new ColumnDefinition(ScanExec.ScanColumn.ROW_ID, "$row", DataType.BIGINT, false, null, null);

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
        List<ColumnDefinition> signed = Columns.concat(columns, List.of(RowChanges.SIGN));
        return new TableDefinition(FACTS, whole.schema(), whole.name(), signed, List.of(), List.of(), List.of(), null);
    }

    /** Sums up those of a snapshot's {@link #FACTS} that pass conditions on the shape's channels, in the place of one table. */
    public PhysicalPlan sumUp(int fact, Snapshot snapshot, List<Expression> conditions) {
        ColumnIds ids = new ColumnIds();
        PlanNode rows = FilterNode.of(joined(fact, snapshot, ids).plan(), conditions);
        return lower(grouped(rows, shape.keys(), ids), ids, true);
    }

    /**
     * The rows that changes to the facts add to the rollup. Those with a negative {@link RowChanges#SIGN} subtract.
     *
     * @param areFew whether each fact gives a row of its own, since grouping them would cost more than it saves
     */
    public PhysicalPlan sumUpChanges(int fact, Snapshot snapshot, boolean areFew, boolean usesIndexes) {
        ColumnIds ids = new ColumnIds();
        Projection joined = joined(fact, snapshot, ids);
        List<Expression> keys = Columns.concat(shape.keys(), joined.fields());
        Projection rows = areFew
                ? new Projection(
                        joined.plan(),
                        Columns.concat(
                                keys,
                                shape.measures().stream().map(Measure::ofOneRow).toList()))
                : grouped(joined.plan(), keys, ids);
        List<Expression> fields =
                new ArrayList<>(rows.fields().subList(0, shape.keys().size()));
        Expression subtracts = Damage.subtracts(rows.fields().get(shape.keys().size()));
        for (int i = 0; i < shape.measures().size(); i++) {
            Expression total = rows.fields().get(keys.size() + i);
            Expression negated = new Call("negate", List.of(total), total.type());
            fields.add(
                    shape.measures().get(i).isSubtractable()
                            ? new Case(List.of(subtracts, negated, total), total.type())
                            : total);
        }
        return lower(new Projection(rows.plan(), fields), ids, usesIndexes);
    }

    /** The rows that the rollup sums up, in the first columns that the ids give. The one field is the fact's sign. */
    private Projection joined(int fact, Snapshot snapshot, ColumnIds ids) {
        List<Column> columns = ids.create(Expressions.types(shape.channels()));
        Column sign = ids.create(RowChanges.SIGN.type());
        RelOptCluster cluster = Clusters.create();
        PlanNode rows = null;
        for (int place = 0; place < shape.tables().size(); place++) {
            RollupShape.Table table = shape.tables().get(place);
            TableDefinition definition = place == fact ? excerpt(place) : table.definition();
            ScanNode read = scan(place, new StoredTable(definition, snapshot.data(definition.id())), columns, cluster);
            PlanNode scan = place == fact ? with(read, sign, RowChanges.SIGN) : read;
            rows = rows == null
                    ? scan
                    : new JoinNode(table.isOptional() ? JoinKind.LEFT : JoinKind.INNER, rows, scan, table.on());
        }
        return new Projection(FilterNode.of(Objects.requireNonNull(rows), shape.conditions()), List.of(sign));
    }

    /** Some keys, and then the measures. */
    private Projection grouped(PlanNode rows, List<Expression> by, ColumnIds ids) {
        List<Definition<Expression>> keys = by.stream().map(ids::define).toList();
        List<Definition<AggregateCall>> calls = shape.measures().stream()
                .map(measure -> new Definition<>(ids.create(measure.type()), measure.call()))
                .toList();
        Expression hasRows = new Comparison(Relation.GREATER, calls.get(0).column(), Terms.bigint(0));
        return new Projection(
                new FilterNode(new AggregateNode(rows, keys, calls, null), List.of(hasRows)),
                Columns.concat(Definition.columns(keys), Definition.columns(calls)));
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
        PlanNode found = FilterNode.of(with(stored(rows, columns), rowId, ROW_ID), groups.conditions(columns));
        return lower(
                new Projection(found, List.of(rowId, columns.get(shape.keys().size()))), ids, false);
    }

    /** The ids of those rows of the table at a place that pass conditions, and then some of their values. */
    public PhysicalPlan find(int place, TableData rows, List<Expression> conditions, List<Expression> values) {
        return read(place, new StoredTable(shape.tables().get(place).definition(), rows), ROW_ID, conditions, values);
    }

    /** The signs of the changes to the table at a place, which are {@link #FACTS}, and then some of their values. */
    public PhysicalPlan changes(int place, TableData rows, List<Expression> values) {
        return read(place, new StoredTable(excerpt(place), rows), RowChanges.SIGN, List.of(), values);
    }

    private PhysicalPlan read(
            int place,
            StoredTable table,
            ColumnDefinition first,
            List<Expression> conditions,
            List<Expression> values) {
        ColumnIds ids = new ColumnIds();
        ScanNode scan = scan(place, table, ids.create(Expressions.types(shape.channels())), Clusters.create());
        Column column = ids.create(first.type());
        PlanNode rows = FilterNode.of(with(scan, column, first), conditions);
        return lower(new Projection(rows, Columns.concat(List.of(column), values)), ids, true);
    }

    private static PlanNode with(ScanNode scan, Column column, ColumnDefinition source) {
        return scan.reading(Columns.concat(scan.columns, List.of(new Definition<>(column, source))));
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
