package dev.asterism.executor.function;

import dev.asterism.executor.expression.SessionAccess;
import dev.asterism.executor.kernel.Row;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.DataType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of roles and privileges. Where a role's name may come first, leaving it out asks about the current role. */
final class AccessFunctions {
    private AccessFunctions() {}

    static void define(Overloads functions) {
        functions
                .define("session_user")
                .returns(DataType.VARCHAR)
                .neverFails()
                .usesContext()
                .rows(row -> session(row).sessionUser().orElse(row.context().user()));
        for (Securable.Kind kind : List.of(
                Securable.Kind.DATABASE,
                Securable.Kind.SCHEMA,
                Securable.Kind.TABLE,
                Securable.Kind.SEQUENCE,
                Securable.Kind.FUNCTION,
                Securable.Kind.TYPE)) {
            question(functions, "has_" + kind.label() + "_privilege", 2).rows(row -> hasPrivilege(row, kind, false));
        }
        question(functions, "has_any_column_privilege", 2).rows(row -> hasPrivilege(row, Securable.Kind.TABLE, true));
        question(functions, "has_column_privilege", 3)
                .rows(row -> session(row)
                        .hasPrivilege(new SessionAccess.Question(
                                role(row, 3),
                                Securable.Kind.TABLE,
                                fromEnd(row, 3),
                                fromEnd(row, 2),
                                false,
                                fromEnd(row, 1))));
        question(functions, "pg_has_role", 2)
                .rows(row -> session(row).hasRole(role(row, 2), fromEnd(row, 2), fromEnd(row, 1)));
        functions
                .define("row_security_active", Accepts.TEXT)
                .returns(DataType.BOOLEAN)
                .usesContext()
                .rows(row -> session(row).isRowSecurityActive(row.text(0)));
        functions
                .define("set_config", Accepts.TEXT, Accepts.TEXT, Accepts.BOOLEAN)
                .returns(DataType.VARCHAR)
                .seesNulls()
                .usesContext()
                .changesEveryRow()
                .rows(row -> session(row)
                        .set(
                                row.isNull(0) ? "" : row.text(0),
                                row.isNull(1) ? null : row.text(1),
                                !row.isNull(2) && row.integer(2, 0) != 0));
    }

    /** A function of so many texts, after the role's. */
    private static Overload question(Overloads functions, String name, int texts) {
        return functions
                .define(name, Collections.nCopies(texts + 1, Accepts.TEXT).toArray(Accepts[]::new))
                .optional(1)
                .returns(DataType.BOOLEAN)
                .usesContext();
    }

    private static boolean hasPrivilege(Row row, Securable.Kind kind, boolean anyColumn) {
        return session(row)
                .hasPrivilege(new SessionAccess.Question(
                        role(row, 2), kind, fromEnd(row, 2), null, anyColumn, fromEnd(row, 1)));
    }

    private static @Nullable String role(Row row, int texts) {
        return row.count() > texts ? row.text(0) : null;
    }

    private static String fromEnd(Row row, int place) {
        return row.text(row.count() - place);
    }

    private static SessionAccess session(Row row) {
        return row.context().session();
    }
}
