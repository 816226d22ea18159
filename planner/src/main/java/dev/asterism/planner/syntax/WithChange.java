package dev.asterism.planner.syntax;

import dev.asterism.planner.statement.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** An {@code INSERT}, {@code UPDATE}, {@code DELETE} or {@code MERGE} that stands in {@code WITH}. */
public final class WithChange extends SqlCall {
    private static final SqlOperator OPERATOR = new SqlSpecialOperator("change", SqlKind.OTHER);

    public final Statement statement;
    private final List<SqlNode> operands = new ArrayList<>();

    public WithChange(Statement statement, SqlParserPos position) {
        super(position);
        this.statement = statement;
        QueryTree tree = (QueryTree)
                (statement instanceof Statement.Insert insert
                        ? insert.source()
                        : ((Statement.Change) statement).syntax());
        operands.add(tree.root());
    }

    @Override
    public SqlOperator getOperator() {
        return OPERATOR;
    }

    @Override
    public List<SqlNode> getOperandList() {
        return operands;
    }
}
