package dev.asterism.planner.lookup;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.planner.estimate.Profile;
import dev.asterism.planner.logical.AttachedScanNode;
import dev.asterism.planner.logical.Columns;
import dev.asterism.planner.logical.ComputeNode;
import dev.asterism.planner.logical.FilterNode;
import dev.asterism.planner.logical.PlanNode;
import dev.asterism.planner.logical.Plans;
import dev.asterism.planner.logical.ScanNode;
import dev.asterism.planner.logical.SystemScanNode;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stored, attached or system table with the conditions on it, in the order in which they apply. */
record FilteredTable(PlanNode scan, List<Expression> conditions) {
    /** Null if the plan is more than filters over a table. */
    static @Nullable FilteredTable of(PlanNode plan) {
        if (plan instanceof FilterNode filter) {
            FilteredTable below = of(filter.input());
            return below == null
                    ? null
                    : new FilteredTable(below.scan, Columns.concat(below.conditions, filter.conditions));
        }
        boolean canBeLookedUp = plan instanceof ScanNode scan
                ? scan.leading(List.of(ScanExec.ScanColumn.POSITION)).isEmpty()
                : plan instanceof AttachedScanNode || plan instanceof SystemScanNode;
        return canBeLookedUp ? new FilteredTable(plan, List.of()) : null;
    }

    /** As {@link #of}, but columns may be computed on top. */
    static @Nullable FilteredTable below(PlanNode plan) {
        return of(plan instanceof ComputeNode ? plan.input() : plan);
    }

    String name() {
        return scan instanceof AttachedScanNode attached ? attached.table.name().table() : Plans.name(scan);
    }

    /** Whether it is a stored table with an index. */
    boolean hasIndex() {
        return scan instanceof ScanNode stored
                && stored.table.definition().keys().stream().anyMatch(KeyDefinition::isIndexed);
    }

    /** The indexes of a stored table, each with those of its leading columns that the scan reads. */
    Map<KeyDefinition, List<Column>> indexes() {
        Map<KeyDefinition, List<Column>> indexes = new LinkedHashMap<>();
        if (scan instanceof ScanNode stored) {
            for (KeyDefinition key : stored.table.definition().keys()) {
                if (key.isIndexed()) {
                    indexes.put(key, stored.leading(key.columnIds()));
                }
            }
        }
        return indexes;
    }

    /** How many rows have one value of an index's leading columns. */
    static double rowsPerKey(Profile table, KeyDefinition index, List<? extends Expression> prefix) {
        boolean unique =
                index.rejectsDuplicates() && prefix.size() == index.columnIds().size();
        return unique ? 1 : table.rows() / table.combinations(List.copyOf(prefix));
    }
}
