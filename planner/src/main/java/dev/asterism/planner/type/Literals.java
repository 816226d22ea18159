package dev.asterism.planner.type;

import com.google.protobuf.ByteString;
import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;
import java.util.Objects;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Moves values between their boxed forms and Calcite's literals: truth values, numbers, text, bytes and NULL. Calcite's
 * other literals lose range or precision, so a date or an interval stays a conversion of text until it is translated.
 */
public final class Literals {
    private Literals() {}

    public static RexLiteral of(AsterismRexBuilder builder, @Nullable Object value, DataType type) {
        RelDataType relType = TypeMapping.toRelType(builder.getTypeFactory(), type, value == null);
        if (value == null) {
            return builder.exactLiteral(null, relType, SqlTypeName.NULL);
        }
        return switch (type.kind()) {
            case BOOLEAN -> builder.makeLiteral((boolean) (Boolean) value);
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                builder.exactLiteral(BigDecimal.valueOf((Long) value), relType, SqlTypeName.DECIMAL);
            case DECIMAL -> builder.exactLiteral((BigDecimal) value, relType, SqlTypeName.DECIMAL);
            case REAL, DOUBLE -> builder.exactLiteral((Double) value, relType, SqlTypeName.DOUBLE);
            case CHAR, VARCHAR ->
                builder.exactLiteral(new NlsString((String) value, null, null), relType, SqlTypeName.CHAR);
            case VARBINARY ->
                builder.exactLiteral(
                        new org.apache.calcite.avatica.util.ByteString(((ByteString) value).toByteArray()),
                        relType,
                        SqlTypeName.BINARY);
            default -> throw new IllegalArgumentException("no literal has type " + type);
        };
    }

    public static @Nullable Object value(RexLiteral literal) {
        if (literal.isNull()) {
            return null;
        }
        DataType type = TypeMapping.toDataType(literal.getType());
        return switch (type.kind()) {
            case BOOLEAN -> literal.getValueAs(Boolean.class);
            case TINYINT, SMALLINT, INTEGER, BIGINT -> literal.getValueAs(Long.class);
            case DECIMAL -> literal.getValueAs(BigDecimal.class);
            case REAL, DOUBLE -> literal.getValueAs(Double.class);
            case CHAR, VARCHAR -> literal.getValueAs(String.class);
            case VARBINARY -> ByteString.copyFrom(Objects.requireNonNull(literal.getValueAs(byte[].class)));
            default -> throw new IllegalArgumentException("no literal has type " + type);
        };
    }
}
