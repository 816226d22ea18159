package dev.asterism.storage.snapshot;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.vector.LongVector;
import java.util.function.Function;

/** Evaluates the conditions of partial indexes for the store, which reads no SQL. */
public interface RowConditions {
    /** For a program that cannot evaluate them, and so may add no row to a table that has one. */
    RowConditions NONE = (catalog, table, rows, sql) -> {
        throw AsterismException.unsupported(
                "writing from here to table \"%s\", which has a partial unique index,".formatted(table.name()));
    };

    /** A test for one thread. Given some row ids, it gives the places among them of the rows that meet the condition. */
    Function<LongVector, int[]> compile(Catalog catalog, TableDefinition table, TableData rows, String sql);
}
