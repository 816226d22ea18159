package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** In {@code FROM}, a function {@code WITH ORDINALITY}, or the functions that {@code ROWS FROM} puts side by side. */
public final class TableFunctions extends SqlCall {
    private final List<FunctionCall> calls;
    private final boolean numbered;

    public TableFunctions(List<FunctionCall> calls, boolean numbered, SqlParserPos position) {
        super(position);
        this.calls = calls;
        this.numbered = numbered;
    }

    public List<FunctionCall> calls() {
        return calls;
    }

    public boolean isNumbered() {
        return numbered;
    }

    @Override
    public SqlOperator getOperator() {
        return new SqlSpecialOperator(numbered ? "numbered rows from" : "rows from", SqlKind.COLLECTION_TABLE);
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.copyOf(calls);
    }
}
