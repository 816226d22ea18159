package dev.asterism.planner.syntax;

import dev.asterism.storage.type.DataType;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** {@code CAST}, {@code ::}, or a literal that names its type. */
public final class TypeCast extends SqlCall {
    private final SqlNode operand;
    private final DataType type;
    private final @Nullable LastField lastField;

    /** The finest unit that a cast to an interval keeps, and how many digits of a second. */
    public record LastField(String unit, int digits) {}

    public TypeCast(SqlNode operand, DataType type, SqlParserPos position) {
        this(operand, type, null, position);
    }

    /** A cast to an interval that has fields or a precision. */
    public TypeCast(SqlNode operand, LastField lastField, SqlParserPos position) {
        this(operand, DataType.INTERVAL, lastField, position);
    }

    private TypeCast(SqlNode operand, DataType type, @Nullable LastField lastField, SqlParserPos position) {
        super(position);
        this.lastField = lastField;
        this.operand = operand;
        this.type = type;
    }

    public SqlNode operand() {
        return operand;
    }

    public DataType type() {
        return type;
    }

    public @Nullable LastField lastField() {
        return lastField;
    }

    @Override
    public SqlKind getKind() {
        return SqlKind.CAST;
    }

    @Override
    public SqlOperator getOperator() {
        return new SqlSpecialOperator("cast to " + type + (lastField == null ? "" : " " + lastField), SqlKind.CAST);
    }

    @Override
    public List<SqlNode> getOperandList() {
        return List.of(operand);
    }
}
