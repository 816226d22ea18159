package dev.asterism.planner.estimate;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.ExpandNode;
import dev.asterism.planner.logical.FileScanNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.GateNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LookupJoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.PlanVisitor;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.StageScanNode;
import dev.asterism.planner.logical.StarNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.logical.WorkTableNode;
import dev.asterism.planner.schema.AttachedTable;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.snapshot.ColumnStatistics;
import dev.asterism.storage.snapshot.TableData;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Profiles the plans of one statement, each node once. */
public final class Estimator implements PlanVisitor<Profile> {
    /** The guess for rows that are made at run time: series and recursions. */
    private static final int UNKNOWN_ROWS = 1000;
    /** The guess for the parts of one value, such as an array's elements. */
    private static final int ROWS_PER_SET = 10;

    /** The guesses for a column of an attached table: with no index, and with one that is not unique. */
    private static final double UNKNOWN_VALUES = 200;

    private static final double ROWS_PER_INDEX_KEY = 10;

    /** The guess for a column of a system table that is no key. */
    private static final double SYSTEM_VALUES = 10;

    private final SharedPlans shared;
    private final FilterEstimator filters;
    private final boolean columnStatistics;
    private final IdentityHashMap<PlanNode, Profile> profiles = new IdentityHashMap<>();

    public Estimator(SharedPlans shared, List<@Nullable Object> parameterEstimates, boolean columnStatistics) {
        this.columnStatistics = columnStatistics;
        this.shared = shared;
        this.filters = new FilterEstimator(parameterEstimates);
    }

    public Profile of(PlanNode plan) {
        Profile profile = profiles.get(plan);
        if (profile == null) {
            profile = plan.accept(this);
            profiles.put(plan, profile);
        }
        return profile;
    }

    public Profile join(JoinKind kind, Profile left, Profile right, JoinCondition condition) {
        return JoinEstimator.apply(kind, left, right, condition, filters);
    }

    public Profile filter(Profile input, List<Expression> conditions) {
        return filters.apply(input, conditions);
    }

    @Override
    public Profile visit(FileScanNode scan) {
        return ofUnknownValues(scan.relation.rows());
    }

    @Override
    public Profile visit(SystemScanNode scan) {
        double rows = Math.max(1, scan.table.rows());
        ValueProfile.Source source = new ValueProfile.Source(rows);
        Map<Integer, Integer> places = Definition.byId(scan.columns);
        return new Profile(
                rows,
                rows,
                remembering(id -> places.containsKey(id)
                        ? ValueProfile.unbounded(
                                        scan.table.keys().contains(places.get(id))
                                                ? rows
                                                : Math.min(rows, SYSTEM_VALUES),
                                        rows)
                                .from(source)
                        : null));
    }

    @Override
    public Profile visit(StageScanNode scan) {
        return ofUnknownValues(UNKNOWN_ROWS);
    }

    @Override
    public Profile visit(SharedScanNode scan) {
        Profile source = of(shared.get(scan.planId));
        return new Profile(source.rows(), source.rows(), derived(source, Definition.byId(scan.columns)));
    }

    @Override
    public Profile visit(ValuesNode values) {
        return new Profile(values.rows.size(), values.rows.size(), id -> null);
    }

    @Override
    public Profile visit(WorkTableNode table) {
        return ofUnknownValues(UNKNOWN_ROWS);
    }

    @Override
    public Profile visit(RecursionNode recursion) {
        return ofUnknownValues(UNKNOWN_ROWS);
    }

    @Override
    public Profile visit(FilterNode filter) {
        Profile filtered = filter(of(filter.input()), filter.conditions);
        boolean namesOneObject = filter.input() instanceof SystemScanNode scan
                && filter.conditions.stream().anyMatch(condition -> isPatternOfKey(condition, scan));
        return namesOneObject ? new Profile(1, 1, filtered.columns()) : filtered;
    }

    /** Clients match names by patterns even where they mean one. */
    private static boolean isPatternOfKey(Expression condition, SystemScanNode scan) {
        return condition instanceof Expression.Call
                && !condition.operands().isEmpty()
                && condition.operands().get(0) instanceof Column column
                && column.type().kind().isText()
                && scan.isKey(column);
    }

    @Override
    public Profile visit(ComputeNode compute) {
        Profile input = of(compute.input());
        return input.with(derived(input, Definition.byId(compute.computed)));
    }

    @Override
    public Profile visit(WindowNode window) {
        return of(window.input());
    }

    @Override
    public Profile visit(SortNode sort) {
        Profile input = of(sort.input());
        double limit = sort.limit == null ? Double.NaN : filters.position(sort.limit);
        return limit < input.rows() ? new Profile(limit, limit, input.columns()) : input;
    }

    @Override
    public Profile visit(BarrierNode barrier) {
        return of(barrier.input());
    }

    @Override
    public Profile visit(GateNode gate) {
        return of(gate.input());
    }

    @Override
    public Profile visit(ExpandNode expand) {
        Profile input = of(expand.input());
        double rows = input.rows()
                * expand.calls.stream().mapToDouble(this::setSize).max().orElseThrow();
        return new Profile(rows, rows, input.columns());
    }

    private double setSize(SetCall call) {
        if (!call.function().equals("generate_series")) {
            return ROWS_PER_SET;
        }
        double[] bounds =
                call.arguments().stream().mapToDouble(filters::position).toArray();
        double length = (bounds[1] - bounds[0]) / (bounds.length > 2 ? bounds[2] : 1);
        return Double.isNaN(length) ? UNKNOWN_ROWS : length + 1;
    }

    @Override
    public Profile visit(JoinNode join) {
        return join(join.kind, of(join.left()), of(join.right()), join.split());
    }

    @Override
    public Profile visit(LookupNode lookup) {
        Profile filtered = filter(of(lookup.scan), lookup.conditions);
        return new Profile(Math.min(filtered.rows(), lookup.search.rows()), lookup.search.rows(), filtered.columns());
    }

    @Override
    public Profile visit(LookupJoinNode lookup) {
        return visit(lookup.join());
    }

    @Override
    public Profile visit(StarNode star) {
        Profile joined = of(star.fact());
        for (StarNode.Arm arm : star.arms()) {
            joined = join(arm.kind(), joined, of(arm.plan()), arm.condition());
        }
        return joined;
    }

    @Override
    public Profile visit(ScanNode scan) {
        TableData data = scan.table.data();
        double rows = Math.max(1, (double) data.rowCount());
        ValueProfile.Source source = new ValueProfile.Source(rows);
        Map<Integer, ColumnDefinition> columns = Definition.byId(scan.columns);
        return new Profile(rows, rows, remembering(id -> {
            ColumnDefinition column = columns.get(id);
            if (column == null) {
                return null;
            }
            ColumnStatistics statistics = ScanColumn.isPseudo(column.id()) || !columnStatistics
                    ? new ColumnStatistics(rows, 0, null, null)
                    : data.statistics(column.id());
            double distinct = Math.max(1, Math.min(rows, statistics.distinctCount()));
            return new ValueProfile(
                    distinct,
                    distinct,
                    statistics.nullFraction(),
                    ValueProfile.position(statistics.minimum()),
                    ValueProfile.position(statistics.maximum()),
                    distinct,
                    source);
        }));
    }

    /** Of another database's values, only its indexes tell anything. */
    @Override
    public Profile visit(AttachedScanNode scan) {
        double rows = Math.max(1, scan.table.rows());
        ValueProfile.Source source = new ValueProfile.Source(rows);
        Map<Integer, AttachedRead.Column> columns = Definition.byId(scan.columns);
        return new Profile(rows, rows, remembering(id -> {
            AttachedRead.Column column = columns.get(id);
            if (column == null) {
                return null;
            }
            double distinct = Math.min(rows, UNKNOWN_VALUES);
            for (AttachedTable.Index index : scan.table.indexes()) {
                if (index.columns().contains(column.name())) {
                    double ofIndex = index.unique() ? rows : rows / ROWS_PER_INDEX_KEY;
                    distinct = Math.max(
                            distinct, Math.pow(ofIndex, 1.0 / index.columns().size()));
                }
            }
            return ValueProfile.unbounded(distinct, rows).from(source);
        }));
    }

    @Override
    public Profile visit(AggregateNode aggregate) {
        Profile input = of(aggregate.input());
        List<Expression> keys = Definition.values(aggregate.keys);
        AggregateNode.GroupingSets grouping = aggregate.groupingSets;
        double rows = grouping == null
                ? input.combinations(keys)
                : grouping.sets().stream()
                        .mapToDouble(set ->
                                input.combinations(set.stream().map(keys::get).toList()))
                        .sum();
        ValueProfile.Source groups = new ValueProfile.Source(rows);
        Profile.Lookup values = derived(input, Definition.byId(aggregate.keys));
        return new Profile(rows, rows, id -> {
            ValueProfile key = values.find(id);
            return key == null ? null : key.from(groups);
        });
    }

    /** The branches are taken to hold much the same values, as the sales of several channels do. */
    @Override
    public Profile visit(UnionNode union) {
        double rows =
                union.inputs().stream().mapToDouble(input -> of(input).rows()).sum();
        double scanned = union.inputs().stream()
                .mapToDouble(input -> of(input).scannedRows())
                .sum();
        List<Integer> ids = union.output().stream().map(Column::channel).toList();
        return new Profile(rows, scanned, remembering(id -> {
            int position = ids.indexOf(id);
            return position < 0
                    ? null
                    : union.branches().stream()
                            .map(branch -> of(branch.plan()).of(branch.fields().get(position)))
                            .max(Comparator.comparingDouble(ValueProfile::distinct))
                            .orElseThrow();
        }));
    }

    private static Profile ofUnknownValues(long rows) {
        return new Profile((double) rows, (double) Math.max(1, rows), id -> null);
    }

    private static Profile.Lookup derived(Profile input, Map<Integer, ? extends Expression> values) {
        return remembering(id -> {
            Expression value = values.get(id);
            return value == null ? null : input.of(value);
        });
    }

    private static Profile.Lookup remembering(Profile.Lookup lookup) {
        Map<Integer, ValueProfile> found = new HashMap<>();
        return id -> found.computeIfAbsent(id, lookup::find);
    }
}
