package dev.asterism.executor.function;

import dev.asterism.executor.expression.SessionLocks;
import dev.asterism.executor.kernel.Row;
import dev.asterism.storage.type.DataType;
import java.util.List;

/** PostgreSQL's functions of advisory locks. Those that return {@code void} there give empty text, which clients show alike. */
final class LockFunctions {
    private static final String VOID = "";

    private LockFunctions() {}

    static void define(Overloads functions) {
        for (boolean shared : List.of(false, true)) {
            String mode = shared ? "_shared" : "";
            for (boolean forTransaction : List.of(false, true)) {
                String name = (forTransaction ? "advisory_xact_lock" : "advisory_lock") + mode;
                keyed(functions, "pg_try_" + name, DataType.BOOLEAN)
                        .rows(row -> locks(row).take(lock(row, shared), forTransaction, false));
                keyed(functions, "pg_" + name, DataType.VARCHAR).rows(row -> {
                    locks(row).take(lock(row, shared), forTransaction, true);
                    return VOID;
                });
            }
            keyed(functions, "pg_advisory_unlock" + mode, DataType.BOOLEAN)
                    .rows(row -> locks(row).release(lock(row, shared)));
        }
        functions
                .define("pg_advisory_unlock_all")
                .returns(DataType.VARCHAR)
                .usesContext()
                .changesEveryRow()
                .rows(row -> {
                    locks(row).releaseAll();
                    return VOID;
                });
    }

    private static Overload keyed(Overloads functions, String name, DataType result) {
        return functions
                .define(name, Accepts.WHOLE, Accepts.WHOLE)
                .optional(1)
                .returns(result)
                .usesContext()
                .changesEveryRow();
    }

    private static SessionLocks.Lock lock(Row row, boolean shared) {
        return new SessionLocks.Lock(
                row.count() == 1 ? List.of(row.integer(0)) : List.of(row.integer(0), row.integer(1)), shared);
    }

    private static SessionLocks locks(Row row) {
        return row.context().session().locks();
    }
}
