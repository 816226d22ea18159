package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/** A star with {@code EXCLUDE} or {@code REPLACE}. */
public final class EditedStar extends SqlCall {
    private static final SqlOperator OPERATOR = new SqlSpecialOperator("edited star", SqlKind.OTHER);

    public final SqlIdentifier star;

    /** Names of columns. */
    public final SqlNodeList excluded;

    /** Expressions, each with the name of a column as its alias. */
    public final SqlNodeList replacements;

    public EditedStar(SqlIdentifier star, List<SqlNode> excluded, List<SqlNode> replacements) {
        super(star.getParserPosition());
        this.star = star;
        this.excluded = new SqlNodeList(excluded, star.getParserPosition());
        this.replacements = new SqlNodeList(replacements, star.getParserPosition());
    }

    @Override
    public SqlOperator getOperator() {
        return OPERATOR;
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(star, excluded, replacements);
    }
}
