package dev.asterism.planner.lookup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.JoinKind;
import dev.asterism.executor.plan.LookupJoinExec;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.Definition;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.JoinCondition;
import dev.asterism.planner.logical.JoinNode;
import dev.asterism.planner.logical.LogicalPlan;
import dev.asterism.planner.logical.LookupJoinNode;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SortNode;
import dev.asterism.planner.syntax.Hints;
import dev.asterism.planner.syntax.Hints.Kind;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs over ordered joins, from the tables up, and leaves the rest to the star rule. */
public final class LookupRule {
    /** An input that scans this many times the table's rows would gain little, and stays free to become a star. */
    private static final double MOST_SCANNED = 2;

    private final Estimator estimator;
    private final IndexAccess access;
    private final ColumnIds ids;
    private final Hints hints;
    private final boolean byCost;
    private final Set<String> lookedUp = new HashSet<>();
    private final Set<String> indexed = new HashSet<>();

    /** A way to run a join, with the share of the hash join's cost that it has. */
    private record Choice(LookupJoinNode plan, String table, double relativeCost) {
        boolean isForced() {
            return plan.limit() == null;
        }
    }

    /** Unless it may choose by cost, the rule only follows hints. */
    public LookupRule(
            Estimator estimator,
            ColumnIds ids,
            List<@Nullable Object> parameterEstimates,
            Hints hints,
            boolean byCost) {
        this.estimator = estimator;
        this.access = new IndexAccess(estimator, parameterEstimates);
        this.ids = ids;
        this.hints = hints;
        this.byCost = byCost;
    }

    public LogicalPlan apply(LogicalPlan plan) {
        return byCost || !hints.tables().isEmpty() ? rewrite(plan, false) : plan;
    }

    /** Whether a plan is a filtered table that would be read through an index, below a join. */
    public boolean isFoundByIndex(LogicalPlan plan) {
        FilteredTable table = FilteredTable.of(plan);
        return table != null && byIndex(table, true) != null;
    }

    /** Reports each table that a hint names in vain, once all plans of the statement have been through the rule. */
    public void reportUnusedHints(Consumer<String> notes) {
        hints.named(Kind.LOOKUP_JOIN).stream()
                .filter(table -> !lookedUp.contains(table))
                .forEach(table ->
                        notes.accept("LOOKUP_JOIN(%s) is not followed: no join can look its keys up in such a table"
                                .formatted(table)));
        hints.named(Kind.INDEX).stream()
                .filter(table -> !indexed.contains(table) && !lookedUp.contains(table))
                .forEach(table -> notes.accept(
                        "INDEX(%s) is not followed: no condition fits an index of such a table".formatted(table)));
    }

    @SuppressWarnings("ReferenceEquality") // Nodes that stay keep their estimates.
    private LogicalPlan rewrite(LogicalPlan plan, boolean joined) {
        FilteredTable table = FilteredTable.of(plan);
        if (table != null) {
            return Objects.requireNonNullElse(byIndex(table, joined), plan);
        }
        List<LogicalPlan> inputs = new ArrayList<>();
        boolean changed = false;
        for (LogicalPlan input : plan.inputs()) {
            inputs.add(rewrite(input, joined || plan instanceof JoinNode));
            changed |= inputs.get(inputs.size() - 1) != input;
        }
        Choice choice = plan instanceof JoinNode join ? choose(join, inputs.get(0), inputs.get(1)) : null;
        if (choice != null) {
            lookedUp.add(Catalog.fold(choice.table()));
            return choice.plan();
        }
        return changed ? plan.withInputs(inputs) : plan;
    }

    private @Nullable LookupNode byIndex(FilteredTable table, boolean joined) {
        boolean forced = hints.asks(Kind.INDEX, Kind.NO_INDEX, table.name());
        if (!forced && (!byCost || hints.asks(Kind.NO_INDEX, Kind.INDEX, table.name()))) {
            return null;
        }
        LookupNode lookup = access.cheapest(table, joined, forced);
        if (lookup != null) {
            indexed.add(Catalog.fold(table.name()));
        }
        return lookup;
    }

    /** The best of looking up either side, given what each has become by itself. */
    private @Nullable Choice choose(JoinNode join, LogicalPlan left, LogicalPlan right) {
        List<Choice> choices = new ArrayList<>();
        JoinKind kind = join.kind();
        if (Set.of(JoinKind.INNER, JoinKind.LEFT, JoinKind.SEMI, JoinKind.ANTI, JoinKind.EXISTS)
                .contains(kind)) {
            addChoices(join.with(left, join.right(), join.conditions()), right, choices);
        }
        if (Set.of(JoinKind.INNER, JoinKind.RIGHT, JoinKind.RIGHT_SEMI, JoinKind.RIGHT_ANTI)
                .contains(kind)) {
            addChoices(join.with(join.left(), right, join.conditions()).swapped(), left, choices);
        }
        if (kind == JoinKind.SEMI) {
            addForDistinctKeys(join.with(join.left(), right, join.conditions()), left, choices);
        } else if (kind == JoinKind.RIGHT_SEMI) {
            addForDistinctKeys(join.with(left, join.right(), join.conditions()).swapped(), right, choices);
        }
        return choices.stream()
                .filter(choice -> choice.isForced() || choice.relativeCost() < 1)
                .min(Comparator.comparing((Choice choice) -> !choice.isForced())
                        .thenComparingDouble(Choice::relativeCost))
                .orElse(null);
    }

    /** A semi join on keys alone, as {@code id IN (SELECT ...)} makes, is an inner join to its right side's distinct keys. */
    private void addForDistinctKeys(JoinNode semi, LogicalPlan alone, List<Choice> choices) {
        JoinCondition condition = semi.split();
        if (!condition.residual().isEmpty() || condition.keys().isEmpty()) {
            return;
        }
        List<Definition<Expression>> groups = new ArrayList<>();
        List<Expression> equalities = new ArrayList<>();
        for (JoinCondition.Key key : condition.keys()) {
            Definition<Expression> group = ids.define(key.right());
            groups.add(group);
            equalities.add(new JoinCondition.Key(group.column(), key.left(), key.nullsMatch()).condition());
        }
        LogicalPlan distinct = new AggregateNode(semi.right(), groups, List.of(), null);
        addChoices(new JoinNode(JoinKind.INNER, distinct, semi.left(), equalities), alone, choices);
    }

    /** Adds the ways to look up a join's right side, which is otherwise read as {@code alone}. */
    private void addChoices(JoinNode join, LogicalPlan alone, List<Choice> choices) {
        FilteredTable table =
                FilteredTable.of(join.right() instanceof ComputeNode compute ? compute.input() : join.right());
        if (table == null
                || (table.scan() instanceof ScanNode && table.indexes().isEmpty())
                || Plans.isVolatile(join.right())) {
            return;
        }
        boolean forced = hints.asks(Kind.LOOKUP_JOIN, Kind.HASH_JOIN, table.name());
        if (!forced
                && (!byCost
                        || hints.asks(Kind.HASH_JOIN, Kind.LOOKUP_JOIN, table.name())
                        || hints.asks(Kind.HASH_JOIN, Kind.LOOKUP_JOIN, Plans.name(join.left()))
                        || hints.asks(Kind.NO_INDEX, Kind.INDEX, table.name()))) {
            return;
        }
        Candidate candidate = new Candidate(join, table, forced, choices);
        if (table.scan() instanceof AttachedScanNode attached) {
            candidate.addAttached(attached);
        } else {
            candidate.addStored(alone instanceof ComputeNode compute ? compute.input() : alone);
        }
    }

    /** Whether the rows are few for certain, since constant keys select them and only lookups follow. */
    private static boolean isSelectedByKey(LogicalPlan plan) {
        boolean passesRows = plan instanceof LookupJoinNode
                || plan instanceof FilterNode
                || plan instanceof ComputeNode
                || plan instanceof SortNode
                || plan instanceof AggregateNode;
        return plan instanceof LookupNode
                || (passesRows && isSelectedByKey(plan.inputs().get(0)));
    }

    /** One side of one join, and the costs of the ways to look it up. */
    private final class Candidate {
        private final JoinNode join;
        private final FilteredTable table;
        private final boolean forced;
        private final List<Choice> choices;
        private final JoinKeys keys;
        private final Profile input;
        private final Profile whole;

        Candidate(JoinNode join, FilteredTable table, boolean forced, List<Choice> choices) {
            this.join = join;
            this.table = table;
            this.forced = forced;
            this.choices = choices;
            keys = new JoinKeys(join, table);
            input = estimator.of(join.left());
            whole = estimator.of(table.scan());
        }

        void addStored(LogicalPlan alone) {
            boolean byKey = isSelectedByKey(join.left());
            if (!forced && !byKey && input.scannedRows() > MOST_SCANNED * whole.rows()) {
                return;
            }
            double scan = (alone instanceof LookupNode lookup ? access.cost(lookup) : whole.rows())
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
                    table.name(),
                    costOfKeys.applyAsDouble(input.rows()) / scanCost));
        }
    }
}
