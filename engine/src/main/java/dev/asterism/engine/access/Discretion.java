package dev.asterism.engine.access;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.privilege.Securable;
import java.util.Set;

/** Takes out of an error what its reader may not see: the values that a constraint or a generated column quotes, and names that a hint offers. */
public final class Discretion {
    private static final Set<SqlState> QUOTING_ROWS =
            Set.of(SqlState.UNIQUE_VIOLATION, SqlState.FOREIGN_KEY_VIOLATION, SqlState.CHECK_VIOLATION);
    private static final Set<SqlState> OFFERING_NAMES =
            Set.of(SqlState.UNDEFINED_TABLE, SqlState.UNDEFINED_COLUMN, SqlState.UNDEFINED_SCHEMA);

    private static final String BROKEN_CONSTRAINT = "23";

    private Discretion() {}

    public static boolean concerns(AsterismException failure) {
        return QUOTING_ROWS.contains(failure.state())
                || OFFERING_NAMES.contains(failure.state())
                || isOfExpression(failure)
                || failure.state() == SqlState.WRITE_CONFLICT;
    }

    /** Whether an expression that a table stores may have failed, as opposed to a row that breaks a constraint. */
    private static boolean isOfExpression(AsterismException failure) {
        return !failure.table().isEmpty()
                && !failure.state().code().startsWith(BROKEN_CONSTRAINT)
                && failure.state() != SqlState.WRITE_CONFLICT
                && failure.state() != SqlState.QUERY_CANCELLED;
    }

    /** What it gives in a failure's place has no cause, which would hold the old message. */
    public static AsterismException applied(AsterismException failure, Rights rights, Catalog catalog) {
        if (OFFERING_NAMES.contains(failure.state()) && !isOfExpression(failure)) {
            return rights.builtIn() == UserRole.NONE ? failure.withHint("") : failure;
        }
        if (isOfGeneratedColumn(failure, catalog)) {
            return withoutValues(failure, "generated column \"%s\"".formatted(failure.column()), rights, catalog);
        }
        if (isOfExpression(failure) && !failure.constraint().isEmpty()) {
            return withoutValues(failure, "constraint \"%s\"".formatted(failure.constraint()), rights, catalog);
        }
        // A conflict quotes the constraint that two transactions break together.
        AsterismException broken =
                failure.state() == SqlState.WRITE_CONFLICT && failure.getCause() instanceof AsterismException cause
                        ? cause
                        : failure;
        if (!QUOTING_ROWS.contains(broken.state()) || seesTablesOf(broken, rights, catalog)) {
            return failure;
        }
        String problem =
                "a row violates constraint \"%s\" of table \"%s\"".formatted(broken.constraint(), broken.table());
        return new AsterismException(
                        failure.state(),
                        failure.state() == SqlState.WRITE_CONFLICT
                                ? "a concurrent transaction clashes with this one (%s); retry the transaction"
                                        .formatted(problem)
                                : problem)
                .aboutTable(broken.schema(), broken.table())
                .aboutConstraint(broken.constraint());
    }

    private static boolean isOfGeneratedColumn(AsterismException failure, Catalog catalog) {
        return catalog.findTable(failure.schema(), failure.table()).stream()
                .flatMap(table -> table.columns().stream())
                .anyMatch(
                        column -> column.generatedSql() != null && column.name().equals(failure.column()));
    }

    /** For an expression of a table that has failed, as by an overflow, and quotes its operands. */
    private static AsterismException withoutValues(
            AsterismException failure, String expression, Rights rights, Catalog catalog) {
        return seesTablesOf(failure, rights, catalog)
                ? failure
                : new AsterismException(
                                failure.state(),
                                "%s of table \"%s\" cannot be computed for a row"
                                        .formatted(expression, failure.table()))
                        .aboutTable(failure.schema(), failure.table())
                        .aboutColumn(failure.column())
                        .aboutConstraint(failure.constraint());
    }

    /** A table that the catalog lacks was being made by the failed statement, of values that it could read. */
    private static boolean seesTablesOf(AsterismException broken, Rights rights, Catalog catalog) {
        return catalog.findTable(broken.schema(), broken.table())
                .map(table -> rights.seesWhole(table.securable())
                        && table.foreignKeys().stream()
                                .filter(key -> key.name().equals(broken.constraint()))
                                .allMatch(key -> rights.seesWhole(Securable.table(key.parentTableId()))))
                .orElse(true);
    }
}
