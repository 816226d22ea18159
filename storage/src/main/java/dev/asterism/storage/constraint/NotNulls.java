package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;

/** Checks the columns that may hold no NULL: those declared so, and those of an enforced primary key. */
public final class NotNulls {
    private NotNulls() {}

    public static boolean isRequired(TableDefinition table, ColumnDefinition column) {
        return !column.nullable()
                || table.keys().stream()
                        .anyMatch(key -> key.kind() == KeyDefinition.Kind.PRIMARY_KEY
                                && key.enforced()
                                && key.columnIds().contains(column.id()));
    }

    /** Checks values that are about to be stored. */
    public static void check(TableDefinition table, ColumnDefinition column, FlatVector values) {
        if (Bitmaps.count(values.nulls()) > 0 && isRequired(table, column)) {
            throw Violations.nullValue(table, column);
        }
    }

    /** Checks the rows that a table has. */
    public static void checkStored(TableState table, ColumnDefinition column, Scratch scratch) {
        if (isRequired(table.definition(), column)
                && table.statistics(column.id()).nullFraction() > 0) {
            table.read(
                    RowSelection.live(table.parts().all()),
                    List.of(column.id()),
                    scratch,
                    (columns, rowIds) -> check(table.definition(), column, columns.get(0)));
        }
    }
}
