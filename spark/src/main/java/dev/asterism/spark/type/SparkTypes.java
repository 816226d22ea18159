package dev.asterism.spark.type;

import dev.asterism.executor.expression.Expression;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;

/**
 * Maps types both ways. Spark sees each column in its <em>plain</em> type: one that Spark has too, and that compares and
 * computes alike there.
 */
public final class SparkTypes {
    private static final Map<DataType, org.apache.spark.sql.types.DataType> UNSIZED = Map.ofEntries(
            Map.entry(DataType.BOOLEAN, DataTypes.BooleanType),
            Map.entry(DataType.TINYINT, DataTypes.ByteType),
            Map.entry(DataType.SMALLINT, DataTypes.ShortType),
            Map.entry(DataType.INTEGER, DataTypes.IntegerType),
            Map.entry(DataType.BIGINT, DataTypes.LongType),
            Map.entry(DataType.REAL, DataTypes.FloatType),
            Map.entry(DataType.DOUBLE, DataTypes.DoubleType),
            Map.entry(DataType.VARCHAR, DataTypes.StringType),
            Map.entry(DataType.VARBINARY, DataTypes.BinaryType),
            Map.entry(DataType.DATE, DataTypes.DateType),
            Map.entry(DataType.TIMESTAMP, DataTypes.TimestampNTZType),
            Map.entry(DataType.TIMESTAMP_TZ, DataTypes.TimestampType));

    /** Spark has no decimal without a scale. This one has room for the places of an ordinary quotient. */
    private static final DataType FOR_NUMERIC = DataType.decimal(DataType.MAX_PRECISION, 20);

    private SparkTypes() {}

    public static DataType plain(DataType stored) {
        return switch (stored.kind()) {
            case TIME, UUID, ARRAY, INTERVAL, JSON, JSONB, ENUM -> DataType.VARCHAR;
            case NUMERIC -> FOR_NUMERIC;
            default -> unlimited(stored);
        };
    }

    /** The type that has the same vectors and no limit of length or fractional digits. */
    public static DataType unlimited(DataType stored) {
        return switch (stored.kind()) {
            case CHAR, VARCHAR -> DataType.VARCHAR;
            case VARBINARY -> DataType.VARBINARY;
            case TIMESTAMP -> DataType.TIMESTAMP;
            case TIMESTAMP_TZ -> DataType.TIMESTAMP_TZ;
            default -> stored;
        };
    }

    /** A stored value as Spark sees it. */
    public static Expression shown(Expression stored) {
        DataType plain = plain(stored.type());
        if (stored.type().kind() == TypeKind.NUMERIC) {
            return new Expression.Call("unrounded", List.of(stored, new Expression.Literal(null, plain)), plain);
        }
        return plain.equals(unlimited(stored.type())) ? stored : new Expression.Cast(stored, plain, false);
    }

    /** A value of a plain type, fitted to its column. A {@code NUMERIC} loses the zeros that Spark's type added. */
    public static Expression stored(Expression shown, DataType type) {
        if (type.kind() == TypeKind.NUMERIC) {
            return new Expression.Call("trim_scale", List.of(shown), type);
        }
        return shown.type().equals(type) ? shown : new Expression.Cast(shown, type, true);
    }

    public static org.apache.spark.sql.types.DataType toSpark(DataType stored) {
        DataType plain = plain(stored);
        return plain.kind() == TypeKind.DECIMAL
                ? DataTypes.createDecimalType(plain.precision(), plain.scale())
                : Objects.requireNonNull(UNSIZED.get(plain));
    }

    /** The plain type that is the same as one of Spark's; null if there is none, as for text with a collation. */
    public static @Nullable DataType fromSpark(org.apache.spark.sql.types.DataType type) {
        if (type instanceof DecimalType decimal) {
            return decimal.scale() < 0 ? null : DataType.decimal(decimal.precision(), decimal.scale());
        }
        return UNSIZED.entrySet().stream()
                .filter(entry -> entry.getValue().equals(type))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /** The type of a column that Spark creates; null if Asterism has none for it. */
    public static @Nullable DataType forNewColumn(org.apache.spark.sql.types.DataType type) {
        if (type instanceof CharType text) {
            return text.length() == 0 ? null : DataType.character(text.length());
        }
        if (type instanceof VarcharType text) {
            return text.length() == 0 ? null : DataType.varchar(text.length());
        }
        return fromSpark(type);
    }
}
