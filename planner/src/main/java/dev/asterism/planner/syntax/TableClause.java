package dev.asterism.planner.syntax;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** An item of {@code FROM} that is made of another, such as a sample or a pivot. */
public abstract class TableClause extends SqlCall {
    private final SqlOperator operator;
    private final List<SqlNode> operands = new ArrayList<>();

    /** Two clauses are the same if their descriptions, tables and parts are. */
    TableClause(String description, SqlNode table, List<SqlNode> parts, SqlParserPos position) {
        super(position);
        operator = new SqlSpecialOperator(description, SqlKind.OTHER);
        operands.add(table);
        operands.addAll(parts);
    }

    /** The item that it applies to. */
    public SqlNode table() {
        return operands.get(0);
    }

    @Override
    public SqlOperator getOperator() {
        return operator;
    }

    @Override
    public List<SqlNode> getOperandList() {
        return operands;
    }
}
