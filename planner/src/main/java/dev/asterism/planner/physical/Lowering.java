package dev.asterism.planner.physical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.plan.AggregateCall.Ordering;
import dev.asterism.executor.plan.Aggregation;
import dev.asterism.executor.plan.AttachedRead;
import dev.asterism.executor.plan.ExpandExec;
import dev.asterism.executor.plan.ExternalScanExec;
import dev.asterism.executor.plan.FileRead;
import dev.asterism.executor.plan.HashJoinExec;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LimitExec;
import dev.asterism.executor.plan.PhysicalPlan;
import dev.asterism.executor.plan.RecursiveExec;
import dev.asterism.executor.plan.RowWindow;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.executor.plan.SetCall;
import dev.asterism.executor.plan.SharedExec;
import dev.asterism.executor.plan.SortExec;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.plan.StagesExec;
import dev.asterism.executor.plan.StarJoinExec;
import dev.asterism.executor.plan.TopNExec;
import dev.asterism.executor.plan.UnionAllExec;
import dev.asterism.executor.plan.ValuesExec;
import dev.asterism.executor.plan.WindowExec;
import dev.asterism.executor.plan.WorkTableExec;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.Columns;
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
import dev.asterism.planner.logical.Projection;
import dev.asterism.planner.logical.RecursionNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SharedPlans;
import dev.asterism.planner.logical.SharedScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.StageScanNode;
import dev.asterism.planner.logical.StarNode;
import dev.asterism.planner.logical.Substitution;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.logical.UnionNode;
import dev.asterism.planner.logical.ValuesNode;
import dev.asterism.planner.logical.WindowNode;
import dev.asterism.planner.logical.WorkTableNode;
import dev.asterism.planner.rewrite.SharedPlanUses;
import dev.asterism.planner.scalar.Terms;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lowers the plans of one statement. */
public final class Lowering {
    private final SharedPlans shared;
    private final SharedPlanUses uses;
    private final Map<Integer, Channels> loweredShared = new HashMap<>();
    /** A recursion that was copied shares its id with the copy, and the executor needs them apart. */
    private final Map<Integer, Integer> recursionIds = new HashMap<>();

    private int recursions;

    public Lowering(SharedPlans shared, SharedPlanUses uses) {
        this.shared = shared;
        this.uses = uses;
    }

    /** A plan with a channel for each field. */
    public PhysicalPlan lower(Projection projection) {
        return lower(projection.plan(), Columns.ids(projection.fields()))
                .select(projection.fields())
                .plan();
    }

    /** The result has a channel for each needed column that the plan has, and maybe others. */
    private Channels lower(PlanNode plan, BitSet needed) {
        return plan.accept(new Step(needed));
    }

    /** Lowers one node, of which some columns are needed. */
    private final class Step implements PlanVisitor<Channels> {
        private final BitSet needed;

        Step(BitSet needed) {
            this.needed = needed;
        }

        @Override
        public Channels visit(ScanNode scan) {
            TableDefinition table = scan.table.definition();
            List<ScanColumn> columns = Definition.values(scan.columns).stream()
                    .map(column -> new ScanColumn(column.id(), column.name(), column.type()))
                    .toList();
            return Channels.of(new ScanExec(table.id(), table.name(), columns, null), scan.output());
        }

        @Override
        public Channels visit(AttachedScanNode scan) {
            AttachedRead read = new AttachedRead(scan.table.name(), Definition.values(scan.columns), null);
            return Channels.of(new ExternalScanExec(read), scan.output());
        }

        @Override
        public Channels visit(FileScanNode scan) {
            return Channels.of(
                    new ExternalScanExec(
                            scan.relation.source(),
                            types(scan),
                            null,
                            new FileRead(Definition.values(scan.columns), null)),
                    scan.output());
        }

        @Override
        public Channels visit(SystemScanNode scan) {
            FileRead read = scan.table.comesWhole() ? null : new FileRead(Definition.values(scan.columns), null);
            return Channels.of(new ExternalScanExec(scan.table.source(), types(scan), null, read), scan.output());
        }

        @Override
        public Channels visit(SharedScanNode scan) {
            return Channels.of(
                    shared(scan.planId).select(Definition.values(scan.columns)).plan(), scan.output());
        }

        @Override
        public Channels visit(StageScanNode scan) {
            List<Expression> read = Definition.values(scan.columns).stream()
                    .<Expression>map(place -> new Column(place, scan.types.get(place)))
                    .toList();
            return Channels.of(
                    Fusion.project(new WorkTableExec(StagesExec.workTableId(scan.stage), scan.types), read),
                    scan.output());
        }

        @Override
        public Channels visit(ValuesNode values) {
            return Channels.of(new ValuesExec(types(values), values.rows), values.output());
        }

        @Override
        public Channels visit(WorkTableNode table) {
            int id = Objects.requireNonNull(recursionIds.get(table.tableId));
            return Channels.of(new WorkTableExec(id, types(table)), table.output());
        }

        @Override
        public Channels visit(RecursionNode recursion) {
            PhysicalPlan seed = lower(recursion.seed());
            int id = recursions++;
            recursionIds.put(recursion.tableId, id);
            return Channels.of(
                    new RecursiveExec(id, seed, lower(recursion.step()), recursion.distinct), recursion.output());
        }

        @Override
        public Channels visit(UnionNode union) {
            List<PhysicalPlan> branches =
                    union.branches().stream().map(Lowering.this::lower).toList();
            return Channels.of(branches.size() == 1 ? branches.get(0) : new UnionAllExec(branches), union.output());
        }

        @Override
        public Channels visit(FilterNode filter) {
            Channels input = input(filter);
            Expression condition = input.binding().read(Terms.and(filter.conditions));
            return new Channels(Fusion.filter(input.plan(), condition), input.layout());
        }

        @Override
        public Channels visit(ComputeNode compute) {
            Channels input = input(compute);
            List<Expression> kept = input.only(needed, List.of()).layout();
            PhysicalPlan project = input.select(Columns.concat(kept, Definition.values(compute.computed)))
                    .plan();
            return new Channels(project, Columns.concat(kept, Definition.columns(compute.computed)));
        }

        @Override
        public Channels visit(AggregateNode aggregate) {
            Channels input = lower(aggregate.input(), Columns.ids(aggregate.expressions()));
            return Channels.of(
                    Fusion.aggregate(input.plan(), aggregation(aggregate, input.binding())), aggregate.output());
        }

        @Override
        public Channels visit(BarrierNode barrier) {
            return input(barrier);
        }

        @Override
        public Channels visit(GateNode gate) {
            // A hash join does not open its probe side when it has built nothing.
            PlanNode first = new SortNode(gate.needers(), List.of(), null, Terms.bigint(1));
            return visit(new JoinNode(JoinKind.SEMI, gate.input(), first, List.of()));
        }

        @Override
        public Channels visit(ExpandNode expand) {
            Channels input = input(expand);
            List<SetCall> calls =
                    expand.calls.stream().map(input.binding()::read).toList();
            return new Channels(
                    new ExpandExec(input.plan(), calls, expand.isNumbered(), expand.keepsEmpty),
                    Columns.concat(input.layout(), expand.columns));
        }

        @Override
        public Channels visit(LookupNode lookup) {
            return Lookups.byConstants(lookup, visit(lookup.scan));
        }

        @Override
        public Channels visit(LookupJoinNode join) {
            return Lookups.join(join, needed, Lowering.this::lower);
        }

        @Override
        public Channels visit(JoinNode join) {
            JoinCondition condition = HashKeys.align(join.split());
            BitSet carried = Columns.union(needed, Columns.ids(condition.residual()));
            BitSet read = Columns.union(needed, Columns.ids(join.conditions));
            Channels probe = lower(join.left(), read).streaming(carried, condition.leftKeys());
            Channels build = lower(join.right(), read).only(carried, condition.rightKeys());
            List<JoinKey> keys = HashKeys.bind(condition.keys(), probe, build);
            Expression residual =
                    Channels.condition(condition.residual(), Columns.concat(probe.layout(), build.layout()));
            return new Channels(
                    new HashJoinExec(join.kind, probe.plan(), build.plan(), keys, residual),
                    Channels.joined(join, probe, build));
        }

        @Override
        public Channels visit(StarNode star) {
            BitSet read = Columns.union(needed, Columns.ids(star.expressions()));
            List<Expression> factKeys = star.arms().stream()
                    .flatMap(arm -> arm.condition().leftKeys().stream())
                    .toList();
            Channels fact = lower(star.fact(), read).streaming(needed, factKeys);
            List<Expression> layout = new ArrayList<>(fact.layout());
            List<StarJoinExec.Arm> arms = new ArrayList<>();
            for (StarNode.Arm arm : star.arms()) {
                Channels rows =
                        lower(arm.plan(), read).only(needed, arm.condition().rightKeys());
                StarJoinExec.Arm lowered = new StarJoinExec.Arm(
                        arm.name(), arm.kind(), rows.plan(), HashKeys.bind(arm.keys(), fact, rows));
                arms.add(lowered);
                if (lowered.suppliesColumns()) {
                    layout.addAll(rows.layout());
                }
            }
            return new Channels(new StarJoinExec(fact.plan(), arms, null, null), layout);
        }

        @Override
        public Channels visit(SortNode sort) {
            Channels input = input(sort);
            RowWindow window = new RowWindow(sort.offset, sort.limit);
            List<Ordering> order = sort.order.stream()
                    .filter(key -> !Terms.isConstant(key.value()))
                    .toList();
            if (order.isEmpty()) {
                return sort.dropsRows() ? new Channels(new LimitExec(input.plan(), window), input.layout()) : input;
            }
            Channels rows =
                    input.only(needed, order.stream().map(Ordering::value).toList());
            List<SortKey> keys = sortKeys(order, rows);
            if (sort.limit != null) {
                return new Channels(new TopNExec(rows.plan(), keys, window), rows.layout());
            }
            PhysicalPlan sorted = new SortExec(rows.plan(), keys);
            return new Channels(sort.dropsRows() ? new LimitExec(sorted, window) : sorted, rows.layout());
        }

        @Override
        public Channels visit(WindowNode window) {
            Channels input = input(window);
            List<Expression> keys = Columns.concat(
                    window.partition, window.order.stream().map(Ordering::value).toList());
            Channels rows = input.only(Columns.union(needed, Columns.ids(window.expressions())), keys);
            PhysicalPlan plan = new WindowExec(
                    rows.plan(),
                    window.partition.stream().map(rows::channelOf).distinct().toList(),
                    sortKeys(window.order, rows),
                    Definition.values(window.calls).stream()
                            .map(rows.binding()::read)
                            .toList());
            return new Channels(plan, Columns.concat(rows.layout(), Definition.columns(window.calls)));
        }

        private Channels input(PlanNode node) {
            return lower(node.input(), Columns.union(needed, Columns.ids(node.expressions())));
        }
    }

    private Channels shared(int id) {
        Channels rows = loweredShared.get(id);
        if (rows == null) {
            BitSet columns = uses.columns(id);
            Channels source = lower(shared.get(id), columns).only(columns, List.of());
            rows = uses.isRepeated(id) ? new Channels(new SharedExec(id, source.plan()), source.layout()) : source;
            loweredShared.put(id, rows);
        }
        return rows;
    }

    private static Aggregation aggregation(AggregateNode aggregate, Substitution binding) {
        AggregateNode.GroupingSets grouping = aggregate.groupingSets;
        return new Aggregation(
                binding.read(Definition.values(aggregate.keys)),
                grouping == null ? List.of() : grouping.sets(),
                Definition.values(aggregate.calls).stream().map(binding::read).toList());
    }

    private static List<SortKey> sortKeys(List<Ordering> order, Channels rows) {
        return order.stream()
                .map(key -> new SortKey(rows.channelOf(key.value()), key.descending(), key.nullsFirst()))
                .toList();
    }

    private static List<DataType> types(PlanNode plan) {
        return Expressions.types(plan.output());
    }
}
