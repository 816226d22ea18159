package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlIdentifier;

/** The name of the table that a statement changes. No query of {@code WITH} hides it, and its rows have their ids. */
public final class TargetTable extends SqlIdentifier {
    public TargetTable(SqlIdentifier name) {
        super(name.names, name.getParserPosition());
    }
}
