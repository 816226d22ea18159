package dev.asterism.executor.write;

import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Numbers new rows in a table's identity columns. */
final class Identities {
    private Identities() {}

    /** The same rows, with the next numbers in place of the NULLs that inserted rows have in identity columns. */
    static Batch number(
            Batch rows, IntPredicate isInserted, TableDefinition table, Catalog catalog, EvaluationContext context) {
        Batch numbered = rows;
        for (int channel = 0; channel < table.columns().size(); channel++) {
            ColumnDefinition column = table.columns().get(channel);
            ColumnDefinition.Identity identity = column.identity();
            if (identity == null || !rows.column(channel).mayHaveNulls()) {
                continue;
            }
            FlatVector given = rows.flatColumn(channel);
            IntPredicate needsNumber = isInserted.and(given::isNull);
            int count = (int)
                    IntStream.range(0, rows.rowCount()).filter(needsNumber).count();
            long[] numbers = context.requireSequences()
                    .forRows(catalog.findObject(identity.sequenceId()).orElseThrow(), count);
            int next = 0;
            VectorBuilder values = new VectorBuilder(Layout.LONG, rows.rowCount());
            for (int row = 0; row < rows.rowCount(); row++) {
                if (needsNumber.test(row)) {
                    values.appendLong(numbers[next++]);
                } else {
                    values.append(given, row);
                }
            }
            numbered = RowRules.with(numbered, channel, values.build());
        }
        return numbered;
    }
}
