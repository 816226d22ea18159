package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** A join with {@code USING (columns) AS name}. The name qualifies those columns alone, and hides no table. */
public final class UsingAlias extends TableClause {
    public final SqlIdentifier name;
    public final int columnCount;

    public UsingAlias(SqlNode join, SqlIdentifier name, int columnCount) {
        super("using as " + name, join, List.of(), name.getParserPosition());
        this.name = name;
        this.columnCount = columnCount;
    }
}
