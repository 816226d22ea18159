package dev.asterism.planner.syntax;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;

/** {@code CAST}, {@code ::}, or a literal that names its type. */
public final class TypeCast extends SqlCall {
    private final SqlNode operand;
    private final DataType type;

    public TypeCast(SqlNode operand, DataType type, SqlParserPos position) {
        super(position);
        this.operand = operand;
        this.type = type;
    }

    public SqlNode operand() {
        return operand;
    }

    public DataType type() {
        return type;
    }

    @Override
    public SqlKind getKind() {
        return SqlKind.CAST;
    }

    @Override
    public SqlOperator getOperator() {
        return new SqlSpecialOperator("cast to " + type, SqlKind.CAST);
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(operand);
    }
}
