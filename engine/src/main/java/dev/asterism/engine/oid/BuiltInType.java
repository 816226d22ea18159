package dev.asterism.engine.oid;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types of PostgreSQL's that Asterism has, with the facts that {@code pg_type} gives of them. */
public enum BuiltInType {
    BOOL(16, 1000, "boolean", 1, 'B'),
    BYTEA(17, 1001, "bytea", -1, 'U'),
    CHAR(18, 1002, "\"char\"", 1, 'Z'),
    NAME(19, 1003, "name", 64, 'S'),
    INT8(20, 1016, "bigint", 8, 'N'),
    INT2(21, 1005, "smallint", 2, 'N'),
    INT2VECTOR(22, 1006, "int2vector", -1, 'A'),
    INT4(23, 1007, "integer", 4, 'N'),
    REGPROC(24, 1008, "regproc", 4, 'N'),
    TEXT(25, 1009, "text", -1, 'S'),
    OID(26, 1028, "oid", 4, 'N'),
    XID(28, 1011, "xid", 4, 'U'),
    OIDVECTOR(30, 1013, "oidvector", -1, 'A'),
    JSON(114, 199, "json", -1, 'U'),
    PG_NODE_TREE(194, 0, "pg_node_tree", -1, 'Z'),
    FLOAT4(700, 1021, "real", 4, 'N'),
    FLOAT8(701, 1022, "double precision", 8, 'N'),
    UNKNOWN(705, 0, "unknown", -2, 'X'),
    ACLITEM(1033, 1034, "aclitem", 12, 'U'),
    BPCHAR(1042, 1014, "character", -1, 'S'),
    VARCHAR(1043, 1015, "character varying", -1, 'S'),
    DATE(1082, 1182, "date", 4, 'D'),
    TIME(1083, 1183, "time without time zone", 8, 'D'),
    TIMESTAMP(1114, 1115, "timestamp without time zone", 8, 'D'),
    TIMESTAMPTZ(1184, 1185, "timestamp with time zone", 8, 'D'),
    INTERVAL(1186, 1187, "interval", 16, 'T'),
    NUMERIC(1700, 1231, "numeric", -1, 'N'),
    REGPROCEDURE(2202, 2207, "regprocedure", 4, 'N'),
    REGCLASS(2205, 2210, "regclass", 4, 'N'),
    REGTYPE(2206, 2211, "regtype", 4, 'N'),
    RECORD(2249, 2287, "record", -1, 'P'),
    ANY(2276, 0, "\"any\"", 4, 'P'),
    VOID(2278, 0, "void", 4, 'P'),
    UUID(2950, 2951, "uuid", 16, 'U'),
    JSONB(3802, 3807, "jsonb", -1, 'U'),
    REGNAMESPACE(4089, 4090, "regnamespace", 4, 'N'),
    REGROLE(4096, 4097, "regrole", 4, 'N');

    /** The modifier of a type that has no size. */
    public static final int NO_MODIFIER = -1;

    /** What PostgreSQL adds to a length or a precision to make a modifier of it. */
    private static final int HEADER = 4;

    private final long oid;
    private final long arrayOid;
    private final String sqlName;
    private final int length;
    private final char category;

    BuiltInType(long oid, long arrayOid, String sqlName, int length, char category) {
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.sqlName = sqlName;
        this.length = length;
        this.category = category;
    }

    /** The type that stands for one which is neither an array nor an enum. Text without a length is {@code text}. */
    public static BuiltInType of(DataType type) {
        if (type instanceof CatalogType own) {
            return valueOf(own.name());
        }
        return switch (type.kind()) {
            case BOOLEAN -> BOOL;
            case TINYINT, SMALLINT -> INT2;
            case INTEGER -> INT4;
            case BIGINT -> INT8;
            case REAL -> FLOAT4;
            case DOUBLE -> FLOAT8;
            case DECIMAL, NUMERIC -> NUMERIC;
            case CHAR -> BPCHAR;
            case VARCHAR -> type.precision() == 0 ? TEXT : VARCHAR;
            case VARBINARY -> BYTEA;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_TZ -> TIMESTAMPTZ;
            case UUID -> UUID;
            case INTERVAL -> INTERVAL;
            case JSON -> JSON;
            case JSONB -> JSONB;
            case ROW -> RECORD;
            case NULL -> TEXT;
            case ENUM, ARRAY -> throw new IllegalArgumentException(type + " is no built-in type");
        };
    }

    /** The type that has an oid, or whose array has it. */
    public static Optional<BuiltInType> find(long oid) {
        return Arrays.stream(values())
                .filter(type -> oid != 0 && (type.oid == oid || type.arrayOid == oid))
                .findFirst();
    }

    /** A type's size as one number. An array has that of its elements. */
    public static int modifier(DataType type) {
        DataType element = ArrayType.elementOf(type);
        int precision = element.precision();
        return switch (element.kind()) {
            case CHAR, VARCHAR -> precision == 0 || element instanceof CatalogType ? NO_MODIFIER : precision + HEADER;
            case DECIMAL -> (precision << Short.SIZE | element.scale()) + HEADER;
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> precision == DataType.MAX_TIME_PRECISION ? NO_MODIFIER : precision;
            default -> NO_MODIFIER;
        };
    }

    /** The name in SQL, with the size that a modifier gives. Null is no modifier at all. */
    public String sqlName(@Nullable Long modifier) {
        if (modifier == null || modifier < 0) {
            // A column that is declared CHARACTER would get the length 1.
            return this == BPCHAR && modifier != null ? shortName() : sqlName;
        }
        long size = modifier - HEADER;
        return switch (this) {
            case BPCHAR, VARCHAR -> size > 0 ? sqlName + "(" + size + ")" : sqlName;
            case NUMERIC -> "%s(%d,%d)".formatted(sqlName, size >> Short.SIZE, (short) size);
            case TIME, TIMESTAMP, TIMESTAMPTZ -> sqlName.replaceFirst(" ", "(" + modifier + ") ");
            default -> sqlName;
        };
    }

    public String shortName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public long oid() {
        return oid;
    }

    /** 0 if the type has no arrays. */
    public long arrayOid() {
        return arrayOid;
    }

    /** The bytes of a value in PostgreSQL; negative if they vary. */
    public int length() {
        return length;
    }

    public char category() {
        return category;
    }
}
