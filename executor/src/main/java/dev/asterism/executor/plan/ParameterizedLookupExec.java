package dev.asterism.executor.plan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.type.DataType;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that have certain keys. The keys arrive at run time: from the {@link LookupJoinExec} above, or as
 * the values of constants and parameters.
 *
 * @param table a {@link ScanExec} without a filter, or an {@link ExternalScanExec}. It is searched, not run.
 * @param index the stored table's index; null for an external table
 * @param keyChannels the table's channels for the leading columns of the index
 * @param constants null below a join
 * @param filter over the table's channels
 * @param projections the output, over the table's channels
 */
public record ParameterizedLookupExec(
        PhysicalPlan table,
        @Nullable KeyDefinition index,
        List<Integer> keyChannels,
        @Nullable ConstantKeys constants,
        @Nullable Expression filter,
        List<Expression> projections)
        implements PhysicalPlan {

    /**
     * Keys that are known when a run opens. Each value compares with its column as in an {@link Expression.Comparison}.
     *
     * @param prefixes the values of the leading key columns; one empty row if there are only bounds. An array in the place
     *     of a single key stands for each of its elements.
     * @param low a bound on the next key column. It may let more rows through, so the filter tests it again.
     * @param condition all that the rows must satisfy, for a run that finds it cheaper to scan
     * @param forced whether the index is used however many rows it names
     */
    public record ConstantKeys(
            List<List<Expression>> prefixes,
            @Nullable Expression low,
            @Nullable Expression high,
            Expression condition,
            boolean forced)
            implements Serializable {}

    public ParameterizedLookupExec withProjections(List<Expression> outputs) {
        return new ParameterizedLookupExec(table, index, keyChannels, constants, filter, outputs);
    }

    /** The plan that finds the rows without the index: those of the constant keys, or below a join those of any key. */
    public PhysicalPlan asScan() {
        Expression condition = constants == null ? filter : constants.condition();
        PhysicalPlan rows = table instanceof ScanExec scan
                ? new ScanExec(scan.tableId(), scan.tableName(), scan.columns(), condition)
                : condition == null ? table : new FilterExec(table, condition);
        return new ProjectExec(rows, projections);
    }

    @Override
    public List<DataType> types() {
        return Expressions.types(projections);
    }

    @Override
    public List<PhysicalPlan> inputs() {
        return List.of();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
        return visitor.visit(this);
    }
}
