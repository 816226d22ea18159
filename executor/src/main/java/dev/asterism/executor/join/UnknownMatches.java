package dev.asterism.executor.join;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.And;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.Comparison;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.expression.Relation;
import dev.asterism.executor.plan.JoinKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The pairs that a mark join must look at beyond those with equal keys: a NULL key on either side may make a pair's
 * condition unknown. Their indexes are built when a NULL first calls for them. Threads may share it.
 */
final class UnknownMatches {
    private final JoinTable table;
    private final int[] probeChannels;
    private final Expression condition;
    private @Nullable JoinIndex allRows;
    private @Nullable JoinIndex nullKeyedRows;

    UnknownMatches(JoinTable table, List<DataType> probeTypes, @Nullable Expression residual) {
        this.table = table;
        probeChannels = KeyChannels.where(table.keys(), false).probe();
        List<Expression> terms = new ArrayList<>();
        for (JoinKey key : table.keys()) {
            if (!key.nullsMatch()) {
                terms.add(new Comparison(
                        Relation.EQUAL,
                        new Column(key.probeChannel(), probeTypes.get(key.probeChannel())),
                        new Column(
                                probeTypes.size() + key.buildChannel(),
                                table.rows().types().get(key.buildChannel()))));
            }
        }
        terms.addAll(Expressions.conjuncts(residual));
        condition = terms.size() == 1 ? terms.get(0) : new And(terms);
    }

    /** Adds the searches that a probe batch needs: none, when neither side has a NULL key. */
    void addSearches(Batch probe, EvaluationContext context, Collection<CandidateSearch> searches) {
        long[] nullKeyed = null;
        for (int channel : probeChannels) {
            if (probe.column(channel).mayHaveNulls()) {
                nullKeyed = Bitmaps.or(nullKeyed, probe.flatColumn(channel).nulls(), probe.rowCount());
            }
        }
        if (table.hasUnmatchableRows()) {
            JoinIndex index = nullKeyedRows();
            searches.add(search(index, index.newFinder().find(probe), context));
        }
        if (nullKeyed != null) {
            JoinIndex index = allRows();
            int[] cursors = index.newFinder().find(probe);
            for (int row = 0; row < cursors.length; row++) {
                if (!Bitmaps.get(nullKeyed, row)) {
                    cursors[row] = JoinIndex.NONE;
                }
            }
            searches.add(search(index, cursors, context));
        }
    }

    private CandidateSearch search(JoinIndex index, int[] cursors, EvaluationContext context) {
        return new CandidateSearch(
                (probeRow, buildRow) -> index.next(buildRow),
                cursors,
                Evaluators.evaluator(condition, context),
                CandidateSearch.UNKNOWN);
    }

    private synchronized JoinIndex allRows() {
        if (allRows == null) {
            allRows = table.indexByNullMatchingKeys(false);
        }
        return allRows;
    }

    private synchronized JoinIndex nullKeyedRows() {
        if (nullKeyedRows == null) {
            nullKeyedRows = table.indexByNullMatchingKeys(true);
        }
        return nullKeyedRows;
    }
}
