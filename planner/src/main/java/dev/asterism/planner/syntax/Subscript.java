package dev.asterism.planner.syntax;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * What stands between square brackets.
 *
 * @param bounds an index; or a slice's first index, and its last unless it reaches the end
 */
public record Subscript(List<SqlNode> bounds, boolean isSlice) {
    /** The call that reads this part of a value. */
    public SqlNode of(SqlNode value, SqlParserPos position) {
        List<SqlNode> arguments = new ArrayList<>(List.of(value));
        arguments.addAll(bounds);
        return FunctionCall.of(isSlice ? "slice" : "subscript", position, arguments);
    }
}
