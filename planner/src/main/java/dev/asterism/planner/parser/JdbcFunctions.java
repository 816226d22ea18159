package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.FunctionCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The functions that mean something else inside JDBC's {@code {fn ...}} than outside it. */
final class JdbcFunctions {
    private JdbcFunctions() {}

    static SqlNode translate(SqlNode node) {
        if (!(node instanceof FunctionCall call)
                || !call.isPlain()
                || call.arguments().size() != 1) {
            return node;
        }
        SqlParserPos position = call.getParserPosition();
        SqlNode argument = call.arguments().get(0);
        return switch (call.name()) {
            case "log" -> FunctionCall.of("ln", position, argument);
            case "length" -> FunctionCall.of("length", position, FunctionCall.of("rtrim", position, argument));
            default -> node;
        };
    }
}
