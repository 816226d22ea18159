package dev.asterism.planner.rollup;

import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.logical.AggregateNode;
import dev.asterism.planner.logical.ColumnIds;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A plan that answers an aggregate from a rollup. It gives the aggregate's own columns. */
public record RollupAnswer(PlanNode plan, RollupChoice.Use use) {
    /** A table in many roles has many ways of being matched. */
    private static final int MOST_ATTEMPTS = 200;

    /** Whether a rollup has anything to do with an aggregate. */
    public static boolean isCandidate(Rollup rollup, AggregateNode aggregate) {
        Set<Long> tableIds = rollup.shape().tableIds();
        return Plans.anyNode(aggregate, node -> node instanceof ScanNode scan && tableIds.contains(scan.table.id()));
    }

    /** Throws a {@link Mismatch} with the reason of the closest attempt, if none succeeds. */
    public static RollupAnswer of(AggregateNode aggregate, Rollup rollup, RollupChoice choice, ColumnIds ids) {
        JoinedRows query = new JoinedRows(aggregate);
        List<List<Integer>> attempts = new ArrayList<>();
        addPlaces(rollup.shape(), query, List.of(), attempts);
        Mismatch ofRows = null;
        Mismatch ofColumns = null;
        for (List<Integer> places : attempts) {
            RowMatch match;
            try {
                match = new RowMatch(rollup.shape(), query, places, new Likeness(choice), ids);
            } catch (Mismatch mismatch) {
                ofRows = ofRows == null ? mismatch : ofRows;
                continue;
            }
            try {
                return new RollupRewrite(aggregate, query, rollup, match, choice, ids).answer();
            } catch (Mismatch mismatch) {
                ofColumns = ofColumns == null ? mismatch : ofColumns;
            }
        }
        throw ofColumns != null ? ofColumns : ofRows != null ? ofRows : new Mismatch("it sums up other tables");
    }

    /** Lists the ways to give each of the rollup's tables a place among the query's relations, those that match most first. */
    private static void addPlaces(RollupShape shape, JoinedRows query, List<Integer> chosen, List<List<Integer>> all) {
        if (chosen.size() == shape.tables().size()) {
            if (IntStream.range(0, chosen.size())
                    .anyMatch(i -> chosen.get(i) != RowMatch.ABSENT
                            && !shape.tables().get(i).isOptional())) {
                all.add(List.copyOf(chosen));
            }
            return;
        }
        RollupShape.Table table = shape.tables().get(chosen.size());
        List<Integer> options = new ArrayList<>();
        IntStream.range(0, query.parts.size())
                .filter(place -> query.parts.get(place).scans(table.id()) && !chosen.contains(place))
                .forEach(options::add);
        if (options.isEmpty() || table.reference() != null) {
            options.add(RowMatch.ABSENT);
        }
        for (int place : options) {
            if (all.size() < MOST_ATTEMPTS) {
                Watch.step();
                addPlaces(shape, query, Columns.concat(chosen, List.of(place)), all);
            }
        }
    }
}
