package dev.asterism.executor.write;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.transaction.Transaction;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Numbers new rows in a table's identity columns. */
final class Identities {
    private Identities() {}

    /** The same rows, with the next numbers in place of the NULLs that inserted rows have in identity columns. */
    static Batch number(Batch rows, IntPredicate isInserted, TableDefinition table, Transaction transaction) {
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
            long drawn = transaction.drawIdentity(table.id(), column.id(), count) - identity.origin();
            VectorBuilder values = new VectorBuilder(Layout.LONG, rows.rowCount());
            for (int row = 0; row < rows.rowCount(); row++) {
                if (needsNumber.test(row)) {
                    values.appendLong(value(column, identity, drawn++));
                } else {
                    values.append(given, row);
                }
            }
            int[] channels = Rows.range(0, rows.columnCount());
            channels[channel] = rows.columnCount();
            numbered =
                    numbered.beside(Batch.of(rows.rowCount(), values.build())).project(channels);
        }
        return numbered;
    }

    private static long value(ColumnDefinition column, ColumnDefinition.Identity identity, long position) {
        try {
            long value = Math.addExact(identity.start(), Math.multiplyExact(identity.increment(), position));
            boolean fits = switch (column.type().kind()) {
                case TINYINT -> value == (byte) value;
                case SMALLINT -> value == (short) value;
                case INTEGER -> value == (int) value;
                default -> true;
            };
            if (!fits) {
                throw exhausted(column);
            }
            return value;
        } catch (ArithmeticException overflow) {
            throw exhausted(column);
        }
    }

    private static AsterismException exhausted(ColumnDefinition column) {
        return new AsterismException(
                SqlState.IDENTITY_EXHAUSTED,
                "identity column \"%s\" has no %s left to give".formatted(column.name(), column.type()));
    }
}
