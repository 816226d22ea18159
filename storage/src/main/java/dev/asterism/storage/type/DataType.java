package dev.asterism.storage.type;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.Serializable;
import java.util.Locale;
import java.util.UUID;

/**
 * A SQL type. Whether NULL is allowed is a matter for columns, not types.
 *
 * @param precision digits of a decimal, length of text or binary (0 when unlimited), fractional digits of a time
 * @param scale digits after a decimal's point
 */
public record DataType(TypeKind kind, int precision, int scale) implements Serializable {
    public static final int MAX_PRECISION = 38;
    /** The most digits that the {@link Layout#LONG} layout holds. */
    public static final int MAX_SHORT_PRECISION = 18;

    public static final int MAX_TIME_PRECISION = 6;

    public static final DataType BOOLEAN = plain(TypeKind.BOOLEAN);
    public static final DataType TINYINT = plain(TypeKind.TINYINT);
    public static final DataType SMALLINT = plain(TypeKind.SMALLINT);
    public static final DataType INTEGER = plain(TypeKind.INTEGER);
    public static final DataType BIGINT = plain(TypeKind.BIGINT);
    public static final DataType REAL = plain(TypeKind.REAL);
    public static final DataType DOUBLE = plain(TypeKind.DOUBLE);
    public static final DataType VARCHAR = plain(TypeKind.VARCHAR);
    public static final DataType VARBINARY = plain(TypeKind.VARBINARY);
    public static final DataType DATE = plain(TypeKind.DATE);
    public static final DataType TIME = new DataType(TypeKind.TIME, MAX_TIME_PRECISION, 0);
    public static final DataType TIMESTAMP = new DataType(TypeKind.TIMESTAMP, MAX_TIME_PRECISION, 0);
    public static final DataType TIMESTAMP_TZ = new DataType(TypeKind.TIMESTAMP_TZ, MAX_TIME_PRECISION, 0);
    public static final DataType UUID = plain(TypeKind.UUID);
    public static final DataType INTERVAL = plain(TypeKind.INTERVAL);
    public static final DataType NULL = plain(TypeKind.NULL);

    private static DataType plain(TypeKind kind) {
        return new DataType(kind, 0, 0);
    }

    public static DataType decimal(int precision, int scale) {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "DECIMAL(%d,%d) needs a precision from 1 to %d and a scale from 0 to the precision"
                            .formatted(precision, scale, MAX_PRECISION));
        }
        return new DataType(TypeKind.DECIMAL, precision, scale);
    }

    public static DataType varchar(int length) {
        return new DataType(TypeKind.VARCHAR, length, 0);
    }

    public static DataType character(int length) {
        return new DataType(TypeKind.CHAR, length, 0);
    }

    public Layout layout() {
        return switch (kind) {
            case REAL, DOUBLE -> Layout.DOUBLE;
            case CHAR, VARCHAR, VARBINARY -> Layout.BYTES;
            case UUID, INTERVAL -> Layout.WIDE;
            case DECIMAL -> precision > MAX_SHORT_PRECISION ? Layout.WIDE : Layout.LONG;
            default -> Layout.LONG;
        };
    }

    /** The kind's name in PostgreSQL's catalogs, with no length or precision. */
    public String standardName() {
        return switch (kind) {
            case DOUBLE -> "double precision";
            case DECIMAL -> "numeric";
            case CHAR -> "character";
            case VARCHAR, NULL -> "character varying";
            case VARBINARY -> "bytea";
            case TIME -> "time without time zone";
            case TIMESTAMP -> "timestamp without time zone";
            case TIMESTAMP_TZ -> "timestamp with time zone";
            default -> kind.name().toLowerCase(Locale.ROOT);
        };
    }

    /** The type as SQL spells it. */
    @Override
    public String toString() {
        String fraction = precision == MAX_TIME_PRECISION ? "" : "(" + precision + ")";
        return switch (kind) {
            case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
            case CHAR, VARCHAR, VARBINARY -> precision == 0 ? kind.name() : kind + "(" + precision + ")";
            case TIME, TIMESTAMP -> kind + fraction;
            case TIMESTAMP_TZ -> "TIMESTAMP" + fraction + " WITH TIME ZONE";
            default -> kind.name();
        };
    }
}
