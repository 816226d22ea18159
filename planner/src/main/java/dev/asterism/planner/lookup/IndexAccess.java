package dev.asterism.planner.lookup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.planner.estimate.Estimator;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.estimate.ValueRange;
import dev.asterism.planner.logical.LookupNode;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.rule.Planning;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the index through which a table's own conditions name the fewest rows. */
final class IndexAccess {
    /** Short of whole keys, an index must leave out all but this share of a table, however small. */
    private static final double LARGEST_SHARE = 0.1;

    /** Below a join a scan also gets the other side's keys, and may become a star, so a lookup must be small. */
    private static final double MOST_ROWS_JOINED = 1000;

    private final Estimator estimator;
    private final List<@Nullable Object> parameters;

    IndexAccess(Planning planning) {
        this.estimator = planning.estimator;
        this.parameters = planning.options.parameterEstimates();
    }

    /** Null if no index applies, or unless forced, if a scan is cheaper. */
    @Nullable
    LookupNode cheapest(FilteredTable table, boolean joined, boolean forced) {
        LookupNode best = null;
        for (Map.Entry<KeyDefinition, List<Column>> index : table.indexes().entrySet()) {
            LookupNode lookup = through(table, index.getKey(), index.getValue(), joined, forced);
            if (lookup != null && (forced || pays(lookup, joined)) && (best == null || cost(lookup) < cost(best))) {
                best = lookup;
            }
        }
        return best;
    }

    double cost(LookupNode lookup) {
        return LookupCosts.stored(
                estimator.of(lookup.scan).rows(), lookup.search.prefixes().size(), lookup.search.rows());
    }

    private boolean pays(LookupNode lookup, boolean joined) {
        double tableRows = estimator.of(lookup.scan).rows();
        boolean wholeKeys = lookup.search.index().rejectsDuplicates()
                && lookup.search.prefixes().get(0).size()
                        == lookup.search.index().columnIds().size();
        return cost(lookup) < LookupCosts.OPENING + tableRows
                && (wholeKeys || lookup.search.rows() <= LARGEST_SHARE * tableRows)
                && (wholeKeys || !joined || lookup.search.rows() <= MOST_ROWS_JOINED);
    }

    private @Nullable LookupNode through(
            FilteredTable table, KeyDefinition index, List<Column> columns, boolean joined, boolean forced) {
        ScanNode scan = (ScanNode) table.scan();
        Prefixes prefixes = Prefixes.of(columns, table.conditions());
        int length = prefixes.length();
        ValueRange range = length == columns.size()
                ? null
                : range(scan, columns.get(length), index.columnIds().get(length), table.conditions());
        if (length == 0 && range == null) {
            return null;
        }
        Profile whole = estimator.of(scan);
        double rows = prefixes.values().size() * FilteredTable.rowsPerKey(whole, index, columns.subList(0, length));
        if (range != null) {
            double share = range.share(parameters);
            // A run learns the size of a range before it reads a row, and scans if it must. Only joins need a guess.
            boolean leftToTheRun = !joined && range.low() != null && range.high() != null;
            rows = Double.isNaN(share) ? (leftToTheRun ? 1 : rows) : rows * share;
        }
        List<Expression> residual = new ArrayList<>(table.conditions());
        residual.removeAll(prefixes.settled());
        return new LookupNode(
                scan,
                table.conditions(),
                new LookupNode.Search(
                        index,
                        columns.subList(0, length + (range == null ? 0 : 1)),
                        prefixes.values(),
                        range == null ? null : range.low(),
                        range == null ? null : range.high(),
                        residual,
                        rows,
                        forced));
    }

    private static @Nullable ValueRange range(ScanNode scan, Column column, int columnId, List<Expression> conditions) {
        List<Expression> searchable = conditions.stream()
                .filter(condition ->
                        condition instanceof Comparison comparison && Prefixes.isSearchable(column, comparison.right()))
                .toList();
        return ValueRange.of(column, searchable, () -> scan.table.data().statistics(columnId));
    }
}
