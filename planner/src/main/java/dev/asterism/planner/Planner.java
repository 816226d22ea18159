package dev.asterism.planner;

import dev.asterism.executor.expression.Expression;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.CheckDefinition;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;

/** Parses and plans SQL. It keeps no state, so threads may share it. Every failure is an {@link AsterismException}. */
public final class Planner {
    /** Parses one statement, which may end in a semicolon. */
    public Statement parse(String sql) {
        throw AsterismException.unsupported("SQL");
    }

    public PlannedQuery plan(Statement.Query query, PlanningContext context) {
        throw AsterismException.unsupported("SELECT");
    }

    public PlannedInsert plan(Statement.Insert insert, PlanningContext context) {
        throw AsterismException.unsupported("INSERT");
    }

    /** Checks a view's query, and gives the definition to store. */
    public ViewDefinition define(Statement.CreateView view, PlanningContext context) {
        throw AsterismException.unsupported("CREATE VIEW");
    }

    /** A column's default, or NULL when it has none, in the column's type. It reads no column. */
    public Expression defaultValue(ColumnDefinition column) {
        throw AsterismException.unsupported("DEFAULT");
    }

    /** A CHECK constraint's condition, over the table's columns in order. */
    public Expression checkCondition(TableDefinition table, CheckDefinition check) {
        throw AsterismException.unsupported("CHECK");
    }
}
