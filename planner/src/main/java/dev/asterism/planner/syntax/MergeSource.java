package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlNode;

/** The source of a {@code MERGE}. It has a last field with no name, which is NULL only where an outer join pads it. */
public final class MergeSource extends TableClause {
    public MergeSource(SqlNode table) {
        super("merge source", table, List.of(), table.getParserPosition());
    }
}
