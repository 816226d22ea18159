package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** A window whose frame counts groups of peers. To Calcite it counts rows. */
public final class GroupsWindow extends SqlWindow {
    public GroupsWindow(
            SqlParserPos position,
            @Nullable SqlIdentifier base,
            SqlNodeList partition,
            SqlNodeList order,
            SqlNode start,
            @Nullable SqlNode end,
            SqlLiteral exclusion) {
        super(
                position,
                null,
                base,
                partition,
                order,
                SqlLiteral.createBoolean(true, position),
                start,
                end,
                null,
                exclusion);
    }
}
