package dev.asterism.executor.function;

import dev.asterism.executor.expression.SessionAccess;
import dev.asterism.executor.expression.SystemCatalog;
import dev.asterism.executor.kernel.Row;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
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
        question(functions, "has_column_privilege", 3).rows(AccessFunctions::hasColumnPrivilege);
        question(functions, "pg_has_role", 2).rows(row -> {
            String role = fromEnd(row, 2, null);
            return role == null ? null : session(row).hasRole(role(row, 2), role, privileges(row));
        });
        functions
                .define("row_security_active", Accepts.AS_TEXT)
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

    /** A function of so many arguments, after the role. Each thing is given by its name or by its number. */
    private static Overload question(Overloads functions, String name, int arguments) {
        return functions
                .define(name, Collections.nCopies(arguments + 1, Accepts.ANY).toArray(Accepts[]::new))
                .optional(1)
                .returns(DataType.BOOLEAN)
                .usesContext();
    }

    /** NULL for an oid that is nothing's. */
    private static @Nullable Boolean hasPrivilege(Row row, Securable.Kind kind, boolean anyColumn) {
        CatalogType type = switch (kind) {
            case FUNCTION -> CatalogType.REGPROCEDURE;
            case TYPE -> CatalogType.REGTYPE;
            case TABLE, SEQUENCE -> CatalogType.REGCLASS;
            default -> null;
        };
        String object = fromEnd(row, 2, type);
        int place = row.count() - 2;
        // Everybody may use the built-in functions and types, and nobody may pass that on.
        if (object != null
                && (kind == Securable.Kind.FUNCTION || kind == Securable.Kind.TYPE)
                && row.type(place).kind().isInteger()
                && session(row).catalog().isBuiltIn(row.integer(place))) {
            return !privileges(row).toUpperCase(Locale.ROOT).contains("OPTION");
        }
        return object == null
                ? null
                : session(row)
                        .hasPrivilege(new SessionAccess.Question(
                                role(row, 2), kind, object, null, anyColumn, privileges(row)));
    }

    private static @Nullable Boolean hasColumnPrivilege(Row row) {
        String table = fromEnd(row, 3, CatalogType.REGCLASS);
        if (table == null) {
            return null;
        }
        int place = row.count() - 2;
        SystemCatalog catalog = session(row).catalog();
        String column = row.type(place).kind().isInteger()
                ? catalog.columnName(catalog.oidOf(CatalogType.REGCLASS, table), row.integer(place))
                : row.formatted(place);
        return column == null
                ? null
                : session(row)
                        .hasPrivilege(new SessionAccess.Question(
                                role(row, 3), Securable.Kind.TABLE, table, column, false, privileges(row)));
    }

    /** A role that is given by an oid which is nothing's has the privileges of everybody. */
    private static @Nullable String role(Row row, int arguments) {
        return row.count() > arguments ? Objects.requireNonNullElse(fromEnd(row, row.count(), null), "public") : null;
    }

    private static String privileges(Row row) {
        return row.formatted(row.count() - 1);
    }

    /** A name. For an oid it is that which a type gives, or with no type that of a role, a schema or the database. */
    private static @Nullable String fromEnd(Row row, int place, @Nullable CatalogType type) {
        int argument = row.count() - place;
        if (!row.type(argument).kind().isInteger()) {
            return row.formatted(argument);
        }
        SystemCatalog catalog = session(row).catalog();
        return type == null
                ? catalog.plainName(row.integer(argument))
                : catalog.nameOf(type, catalog.securedBy(type, row.integer(argument)));
    }

    private static SessionAccess session(Row row) {
        return row.context().session();
    }
}
