package dev.asterism.planner.parser;

import dev.asterism.planner.syntax.FunctionCall;
import dev.asterism.planner.syntax.Operators;
import dev.asterism.planner.syntax.Problems;
import dev.asterism.planner.syntax.QuantifiedComparison;
import dev.asterism.planner.syntax.Trees;
import java.util.List;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Builds {@code ANY} and {@code ALL}. An array that is written out is a list, whose values each keep their own type. */
final class Quantifiers {
    private Quantifiers() {}

    static SqlNode compare(SqlKind comparison, boolean all, SqlParserPos position, SqlNode value, SqlNode candidates) {
        SqlOperator operator = new QuantifiedComparison(comparison, all);
        List<SqlNode> list = writtenOut(candidates);
        boolean listed = !list.isEmpty() && value.getKind() != SqlKind.ROW;
        return Nodes.call(operator, position, value, listed ? new SqlNodeList(list, position) : candidates);
    }

    /** {@code ~ ANY} and its kin. */
    static SqlNode match(String symbol, boolean all, SqlParserPos position, SqlNode text, SqlNode patterns) {
        boolean negated = symbol.startsWith("!");
        SqlNode matches =
                match(Nodes.matchFunction(symbol.substring(negated ? 1 : 0)), all, negated, position, text, patterns);
        return negated ? Nodes.not(matches, position) : matches;
    }

    /** {@code LIKE ANY} or {@code LIKE ALL}. The caller's negation applies to each match, so under one they change places. */
    static SqlNode match(
            String function, boolean all, boolean negated, SqlParserPos position, SqlNode text, SqlNode patterns) {
        if (Trees.isQuery(patterns)) {
            throw Problems.unsupported("matching against the patterns of a subquery", position);
        }
        boolean any = all == negated;
        List<SqlNode> matches = writtenOut(patterns).stream()
                .<SqlNode>map(pattern -> FunctionCall.of(function, position, text, pattern))
                .toList();
        return matches.isEmpty()
                ? FunctionCall.of(function + (any ? " any" : " all"), position, text, patterns)
                : new SqlBasicCall(any ? Operators.OR : Operators.AND, matches, position);
    }

    private static List<SqlNode> writtenOut(SqlNode array) {
        return array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR ? ((SqlCall) array).getOperandList() : List.of();
    }
}
