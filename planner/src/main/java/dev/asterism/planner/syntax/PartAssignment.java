package dev.asterism.planner.syntax;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** What {@code SET a[i] = value} or {@code SET a[i:j] = value} gives its column. With further subscripts, the value is one of these too. */
public final class PartAssignment extends SqlCall {
    private final Subscript subscript;
    private final SqlNode value;

    public PartAssignment(Subscript subscript, SqlNode value, SqlParserPos position) {
        super(position);
        this.subscript = subscript;
        this.value = value;
    }

    public Subscript subscript() {
        return subscript;
    }

    public SqlNode value() {
        return value;
    }

    @Override
    public SqlOperator getOperator() {
        return new SqlSpecialOperator(subscript.isSlice() ? "set slice" : "set element", SqlKind.OTHER);
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(new SqlNodeList(subscript.bounds(), getParserPosition()), value);
    }
}
