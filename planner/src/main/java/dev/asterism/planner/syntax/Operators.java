package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** The parts of a query for which Calcite has no operator. */
public final class Operators {
    /** Stands around the count of {@code FETCH ... WITH TIES}. */
    public static final SqlOperator WITH_TIES = new SqlSpecialOperator("WITH TIES", SqlKind.OTHER);

    private static final SqlOperator UNION_BY_NAME = new SqlSetOperator("UNION BY NAME", SqlKind.UNION, 0, false);
    private static final SqlOperator UNION_ALL_BY_NAME =
            new SqlSetOperator("UNION ALL BY NAME", SqlKind.UNION, 0, true);

    private Operators() {}

    public static SqlOperator union(boolean all, boolean byName) {
        if (byName) {
            return all ? UNION_ALL_BY_NAME : UNION_BY_NAME;
        }
        return all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION;
    }

    public static boolean matchesByName(SqlOperator operator) {
        return operator.equals(UNION_BY_NAME) || operator.equals(UNION_ALL_BY_NAME);
    }

    /** The one key of {@code GROUP BY ALL} or {@code ORDER BY ALL}. */
    public static SqlNode allOutputs(SqlParserPos position) {
        return SqlSelectKeyword.ALL.symbol(position);
    }

    public static boolean isAllOutputs(SqlNode key) {
        return key instanceof SqlLiteral literal && literal.getValue() == SqlSelectKeyword.ALL;
    }

    public static boolean isCallOf(SqlOperator operator, @Nullable SqlNode node) {
        return node instanceof SqlBasicCall call && call.getOperator().equals(operator);
    }
}
