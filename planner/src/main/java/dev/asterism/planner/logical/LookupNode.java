package dev.asterism.planner.logical;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.storage.catalog.KeyDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a stored table that pass some conditions, found through an index by constant keys.
 *
 * @param conditions all of them, which no longer change
 * @param keys the index's leading columns: those of a prefix, then the one with bounds, if any
 * @param residual the conditions that the keys do not settle
 * @param rows how many rows the keys are expected to name
 */
public record LookupNode(
        ScanNode scan,
        List<Expression> conditions,
        KeyDefinition index,
        List<Column> keys,
        List<List<Expression>> prefixes,
        @Nullable Expression low,
        @Nullable Expression high,
        List<Expression> residual,
        double rows,
        boolean forced)
        implements LogicalPlan {

    @Override
    public List<Column> output() {
        return scan.output();
    }

    @Override
    public LogicalPlan rebuild(List<LogicalPlan> inputs, Substitution substitution) {
        return new LookupNode(
                (ScanNode) scan.rebuild(List.of(), substitution),
                substitution.read(conditions),
                index,
                substitution.define(keys),
                prefixes,
                low,
                high,
                substitution.read(residual),
                rows,
                forced);
    }
}
