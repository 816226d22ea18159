package dev.asterism.executor.lookup;

import dev.asterism.executor.evaluate.Evaluator;
import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.ParameterizedLookupExec;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The filter and the projections of a {@link ParameterizedLookupExec}, for one thread. */
final class LookupSteps {
    private final @Nullable Selector filter;
    private final List<Evaluator> computed = new ArrayList<>(0);
    /** Each output's place among the channels of the rows found, followed by the computed ones. */
    private final int[] channels;

    /** With positions, the rows have a channel after the table's, which stays the last. */
    LookupSteps(ParameterizedLookupExec plan, int tableWidth, boolean withPositions, EvaluationContext context) {
        filter = plan.filter() == null ? null : Evaluators.selector(plan.filter(), context);
        int extra = withPositions ? 1 : 0;
        channels = new int[plan.projections().size() + extra];
        Arrays.fill(channels, tableWidth);
        for (int i = 0; i < plan.projections().size(); i++) {
            Expression projection = plan.projections().get(i);
            if (projection instanceof Expression.Column column) {
                channels[i] = column.channel();
            } else {
                channels[i] = tableWidth + extra + computed.size();
                computed.add(Evaluators.evaluator(projection, context));
            }
        }
    }

    /** A batch without rows may have no columns. */
    Batch apply(Batch found) {
        Batch rows = found;
        if (filter != null && found.rowCount() > 0) {
            int[] kept = new int[found.rowCount()];
            int count = filter.select(found, kept);
            rows = count == kept.length ? found : found.select(kept, count);
        }
        if (rows.rowCount() == 0) {
            return Batch.empty();
        }
        if (computed.isEmpty()) {
            return rows.project(channels);
        }
        ColumnSource[] values = new ColumnSource[computed.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = computed.get(i).evaluate(rows);
        }
        return rows.beside(Batch.of(rows.rowCount(), values)).project(channels);
    }
}
