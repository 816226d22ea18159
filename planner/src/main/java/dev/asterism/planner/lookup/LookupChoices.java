package dev.asterism.planner.lookup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.BarrierNode;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LookupJoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.planner.syntax.Hints.Kind;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The ways in which one join could look its keys up, and their costs beside a hash join's. */
final class LookupChoices {
    /** An input that scans this many times the table's rows would gain little, and stays free to become a star. */
    private static final double MOST_SCANNED = 2;

    private final Planning planning;
    private final Estimator estimator;
    private final List<Choice> choices = new ArrayList<>();

    /** A way to run a join, with the share of the hash join's cost that it has. */
    private record Choice(LookupJoinNode plan, double relativeCost) {
        boolean isForced() {
            return plan.limit == null;
        }
    }

    LookupChoices(Planning planning) {
        this.planning = planning;
        this.estimator = planning.estimator;
    }

    /** What a hint asks for, or else the cheapest; null if a hash join is cheaper still. */
    @Nullable
    LookupJoinNode best() {
        return choices.stream()
                .filter(choice -> choice.isForced() || choice.relativeCost() < 1)
                .min(Comparator.comparing((Choice choice) -> !choice.isForced())
                        .thenComparingDouble(Choice::relativeCost))
                .map(Choice::plan)
                .orElse(null);
    }

    /** Adds the ways to look up a join's right side. */
    void add(JoinNode hashed) {
        JoinNode join = hashed.with(hashed.left(), scanned(hashed.right()), hashed.conditions);
        FilteredTable table = FilteredTable.below(join.right());
        if (table == null
                || (table.scan() instanceof ScanNode && !table.hasIndex())
                || Plans.isVolatile(join.right())) {
            return;
        }
        Hints hints = planning.options.hints();
        boolean forced = hints.asks(Kind.LOOKUP_JOIN, Kind.HASH_JOIN, table.name());
        if (!forced
                && (!planning.options.optionalRules()
                        || hints.asks(Kind.HASH_JOIN, Kind.LOOKUP_JOIN, table.name())
                        || hints.asks(Kind.HASH_JOIN, Kind.LOOKUP_JOIN, Plans.name(join.left()))
                        || hints.asks(Kind.NO_INDEX, Kind.INDEX, table.name()))) {
            return;
        }
        Candidate candidate = new Candidate(join, table, forced);
        if (table.scan() instanceof AttachedScanNode attached) {
            candidate.addAttached(attached);
        } else if (table.scan() instanceof SystemScanNode system) {
            candidate.addSystem(system);
        } else {
            candidate.addStored(hashed.right() instanceof ComputeNode compute ? compute.input() : hashed.right());
        }
    }

    /** A table that the join's keys are to find no longer needs an index for its own conditions. */
    private static PlanNode scanned(PlanNode side) {
        if (side instanceof LookupNode lookup) {
            return new FilterNode(lookup.scan, lookup.conditions);
        }
        return (side instanceof ComputeNode || side instanceof FilterNode)
                ? side.mapInputs(LookupChoices::scanned)
                : side;
    }

    /** Whether the rows are few for certain, since constant keys select them and only lookups follow. */
    private static boolean isSelectedByKey(PlanNode plan) {
        boolean passesRows = plan instanceof LookupJoinNode
                || plan instanceof FilterNode
                || plan instanceof ComputeNode
                || plan instanceof BarrierNode
                || plan instanceof SortNode
                || plan instanceof AggregateNode;
        return plan instanceof LookupNode || (passesRows && isSelectedByKey(plan.input()));
    }

    /** One side of one join, and the costs of the ways to look it up. */
    private final class Candidate {
        private final JoinNode join;
        private final FilteredTable table;
        private final boolean forced;
        private final JoinKeys keys;
        private final Profile input;
        private final Profile whole;

        Candidate(JoinNode join, FilteredTable table, boolean forced) {
            this.join = join;
            this.table = table;
            this.forced = forced;

            keys = new JoinKeys(join, table);
            input = estimator.of(join.left());
            whole = estimator.of(table.scan());
        }

        void addStored(PlanNode alone) {
            boolean byKey = isSelectedByKey(join.left());
            if (!forced && !byKey && input.scannedRows() > MOST_SCANNED * whole.rows()) {
                return;
            }
            double scan = (alone instanceof LookupNode lookup ? new IndexAccess(planning).cost(lookup) : whole.rows())
                    + (byKey ? LookupCosts.OPENING : 0);
            table.indexes().forEach((index, columns) -> {
                List<JoinCondition.Key> used = keys.leading(columns);
                double matches = FilteredTable.rowsPerKey(whole, index, columns.subList(0, used.size()));
                add(index, used, scan, count -> LookupCosts.stored(whole.rows(), count, count * matches));
            });
        }

        void addAttached(AttachedScanNode attached) {
            List<JoinCondition.Key> used = keys.where(attached::canLookUp);
            List<Expression> columns =
                    used.stream().map(JoinCondition.Key::right).toList();
            boolean hasIndex = attached.indexes().stream().anyMatch(index -> columns.contains(index.get(0)));
            Profile sent = estimator.of(join.right());
            double matches = sent.rows() / whole.combinations(columns);
            add(
                    null,
                    used,
                    LookupCosts.attachedScan(whole.rows(), sent.rows()),
                    count -> LookupCosts.attached(whole.rows(), hasIndex, count, count * matches));
        }

        /** Finding an object costs less than making its rows, so one key is enough. */
        void addSystem(SystemScanNode system) {
            add(
                    null,
                    keys.where(system::isKey).stream().limit(1).toList(),
                    estimator.of(join.right()).rows(),
                    count -> count);
        }

        private void add(
                @Nullable KeyDefinition index,
                List<JoinCondition.Key> used,
                double scanCost,
                DoubleUnaryOperator costOfKeys) {
            if (used.isEmpty()) {
                return;
            }
            double perKey = costOfKeys.applyAsDouble(whole.rows()) / whole.rows();
            LookupJoinExec.Limit limit = forced
                    ? null
                    : new LookupJoinExec.Limit(LookupCosts.inputLimit(scanCost, perKey), (long)
                            estimator.of(join.right()).rows());
            choices.add(new Choice(
                    new LookupJoinNode(join, index, used, keys.residual(used), limit),
                    costOfKeys.applyAsDouble(input.rows()) / scanCost));
        }
    }
}
