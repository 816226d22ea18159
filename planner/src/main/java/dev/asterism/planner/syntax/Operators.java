package dev.asterism.planner.syntax;

import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The operators of the parser's calls. The binder needs only their names and kinds. Calcite's standard operators also have
 * rules for its validator, and those take hundreds of classes to load.
 */
public final class Operators {
    public static final SqlOperator AND = of("AND", SqlKind.AND);
    public static final SqlOperator OR = of("OR", SqlKind.OR);
    public static final SqlOperator NOT = of("NOT", SqlKind.NOT);
    public static final SqlOperator EQUALS = of("=", SqlKind.EQUALS);
    public static final SqlOperator NOT_EQUALS = of("<>", SqlKind.NOT_EQUALS);
    public static final SqlOperator LESS_THAN = of("<", SqlKind.LESS_THAN);
    public static final SqlOperator LESS_THAN_OR_EQUAL = of("<=", SqlKind.LESS_THAN_OR_EQUAL);
    public static final SqlOperator GREATER_THAN = of(">", SqlKind.GREATER_THAN);
    public static final SqlOperator GREATER_THAN_OR_EQUAL = of(">=", SqlKind.GREATER_THAN_OR_EQUAL);
    public static final SqlOperator IS_NOT_DISTINCT_FROM = of("IS NOT DISTINCT FROM", SqlKind.IS_NOT_DISTINCT_FROM);
    public static final SqlOperator IS_NULL = of("IS NULL", SqlKind.IS_NULL);
    public static final SqlOperator IS_NOT_NULL = of("IS NOT NULL", SqlKind.IS_NOT_NULL);
    public static final SqlOperator IS_TRUE = of("IS TRUE", SqlKind.IS_TRUE);
    public static final SqlOperator IS_NOT_TRUE = of("IS NOT TRUE", SqlKind.IS_NOT_TRUE);
    public static final SqlOperator IS_FALSE = of("IS FALSE", SqlKind.IS_FALSE);
    public static final SqlOperator IS_NOT_FALSE = of("IS NOT FALSE", SqlKind.IS_NOT_FALSE);
    public static final SqlOperator IN = of("IN", SqlKind.IN);
    public static final SqlOperator BETWEEN = of("BETWEEN", SqlKind.BETWEEN);
    public static final SqlOperator SYMMETRIC_BETWEEN = of("BETWEEN SYMMETRIC", SqlKind.BETWEEN);
    public static final SqlOperator EXISTS = of("EXISTS", SqlKind.EXISTS);
    public static final SqlOperator UNARY_PLUS = of("+", SqlKind.PLUS_PREFIX);
    public static final SqlOperator ROW = of("ROW", SqlKind.ROW);
    public static final SqlOperator ARRAY_VALUE_CONSTRUCTOR = of("ARRAY", SqlKind.ARRAY_VALUE_CONSTRUCTOR);
    public static final SqlOperator ARRAY_QUERY = of("ARRAY", SqlKind.ARRAY_QUERY_CONSTRUCTOR);
    public static final SqlOperator DEFAULT = of("DEFAULT", SqlKind.DEFAULT);

    public static final SqlOperator AS = of("AS", SqlKind.AS);
    public static final SqlOperator VALUES = of("VALUES", SqlKind.VALUES);
    public static final SqlOperator EXPLICIT_TABLE = of("TABLE", SqlKind.EXPLICIT_TABLE);
    public static final SqlOperator LATERAL = of("LATERAL", SqlKind.LATERAL);
    public static final SqlOperator GROUPING_SETS = of("GROUPING SETS", SqlKind.GROUPING_SETS);
    public static final SqlOperator ROLLUP = of("ROLLUP", SqlKind.ROLLUP);
    public static final SqlOperator CUBE = of("CUBE", SqlKind.CUBE);
    public static final SqlOperator DESC = of("DESC", SqlKind.DESCENDING);
    public static final SqlOperator NULLS_FIRST = of("NULLS FIRST", SqlKind.NULLS_FIRST);
    public static final SqlOperator NULLS_LAST = of("NULLS LAST", SqlKind.NULLS_LAST);

    /** Stands around the count of {@code FETCH ... WITH TIES}. */
    public static final SqlOperator WITH_TIES = of("WITH TIES", SqlKind.OTHER);

    public static final SqlOperator INTERSECT = ofSets("INTERSECT", SqlKind.INTERSECT, false);
    public static final SqlOperator INTERSECT_ALL = ofSets("INTERSECT ALL", SqlKind.INTERSECT, true);
    public static final SqlOperator EXCEPT = ofSets("EXCEPT", SqlKind.EXCEPT, false);
    public static final SqlOperator EXCEPT_ALL = ofSets("EXCEPT ALL", SqlKind.EXCEPT, true);
    private static final SqlOperator UNION = ofSets("UNION", SqlKind.UNION, false);
    private static final SqlOperator UNION_ALL = ofSets("UNION ALL", SqlKind.UNION, true);
    private static final SqlOperator UNION_BY_NAME = ofSets("UNION BY NAME", SqlKind.UNION, false);
    private static final SqlOperator UNION_ALL_BY_NAME = ofSets("UNION ALL BY NAME", SqlKind.UNION, true);

    private Operators() {}

    public static SqlOperator union(boolean all, boolean byName) {
        if (byName) {
            return all ? UNION_ALL_BY_NAME : UNION_BY_NAME;
        }
        return all ? UNION_ALL : UNION;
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

    private static SqlOperator of(String name, SqlKind kind) {
        return new SqlSpecialOperator(name, kind);
    }

    @SuppressWarnings("NullAway") // Only the validator would read the rules for types.
    private static SqlOperator ofSets(String name, SqlKind kind, boolean all) {
        return new SqlSetOperator(name, kind, 0, all, null, null, null);
    }
}
