package dev.asterism.storage.type;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.Serializable;
import java.util.List;

/**
 * A SQL type. Whether NULL is allowed is a matter for columns, not types. A type that holds another, such as an array,
 * is a further case of this interface. {@code toString} spells a type as SQL does.
 */
public sealed interface DataType extends Serializable
        permits ArrayType, CatalogType, EnumType, RowType, ScalarType, TypeReference {
    int MAX_PRECISION = 38;
    /** The most digits that the {@link Layout#LONG} layout holds. */
    int MAX_SHORT_PRECISION = 18;

    int MAX_TIME_PRECISION = 6;

    DataType BOOLEAN = of(TypeKind.BOOLEAN, 0);
    DataType TINYINT = of(TypeKind.TINYINT, 0);
    DataType SMALLINT = of(TypeKind.SMALLINT, 0);
    DataType INTEGER = of(TypeKind.INTEGER, 0);
    DataType BIGINT = of(TypeKind.BIGINT, 0);
    DataType REAL = of(TypeKind.REAL, 0);
    DataType DOUBLE = of(TypeKind.DOUBLE, 0);
    DataType NUMERIC = of(TypeKind.NUMERIC, 0);
    DataType VARCHAR = of(TypeKind.VARCHAR, 0);
    DataType VARBINARY = of(TypeKind.VARBINARY, 0);
    DataType DATE = of(TypeKind.DATE, 0);
    DataType TIME = of(TypeKind.TIME, MAX_TIME_PRECISION);
    DataType TIMESTAMP = of(TypeKind.TIMESTAMP, MAX_TIME_PRECISION);
    DataType TIMESTAMP_TZ = of(TypeKind.TIMESTAMP_TZ, MAX_TIME_PRECISION);
    DataType UUID = of(TypeKind.UUID, 0);
    DataType INTERVAL = of(TypeKind.INTERVAL, 0);
    DataType JSON = of(TypeKind.JSON, 0);
    DataType JSONB = of(TypeKind.JSONB, 0);
    DataType NULL = of(TypeKind.NULL, 0);

    /** A type of a kind that has no scale. */
    static DataType of(TypeKind kind, int precision) {
        return new ScalarType(kind, precision, 0);
    }

    static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "DECIMAL(%d,%d) needs a precision from 1 to %d and a scale from 0 to the precision"
                            .formatted(precision, scale, MAX_PRECISION));
        }
        return new ScalarType(TypeKind.DECIMAL, precision, scale);
    }

    static DataType varchar(int length) {
        return of(TypeKind.VARCHAR, length);
    }

    static DataType character(int length) {
        return of(TypeKind.CHAR, length);
    }

    TypeKind kind();

    /** The digits of a decimal, the length of text or binary (0 when unlimited), or the fractional digits of a time. */
    int precision();

    /** The digits after a decimal's point. */
    int scale();

    Layout layout();

    /** The type of an array's elements, or those of a row's fields. */
    default List<DataType> parts() {
        return List.of();
    }

    /** Whether this type is of a kind, or has a part that is. */
    default boolean holds(TypeKind wanted) {
        for (DataType part : parts()) {
            if (part.holds(wanted)) {
                return true;
            }
        }
        return kind() == wanted;
    }
}
