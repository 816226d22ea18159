package dev.asterism.engine.execution;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.lookup.FetchedColumn;
import dev.asterism.planner.TableTexts;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.snapshot.RowConditions;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.vector.LongVector;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Evaluates the conditions of partial indexes for a store. They depend on their row alone, so they need no session. */
public final class IndexConditions implements RowConditions {
    private static final EvaluationContext NO_SESSION =
            new EvaluationContext(List.of(), ZoneOffset.UTC, Instant.EPOCH, "", "", () -> {});

    @Override
    public Function<LongVector, int[]> compile(Catalog catalog, TableDefinition table, TableData rows, String sql) {
        Selector condition = Evaluators.selector(TableTexts.over(catalog).condition(table, sql), NO_SESSION);
        return rowIds -> {
            int[] meeting = new int[rowIds.size()];
            return Arrays.copyOf(meeting, condition.select(FetchedColumn.rows(table, rows, rowIds), meeting));
        };
    }
}
