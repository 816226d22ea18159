package dev.asterism.executor.function;

import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.CatalogType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;

/** What a parameter of an {@link Overload} takes. */
enum Accepts {
    BOOLEAN(DataType.BOOLEAN),
    /** An integer of any size, as it is. */
    WHOLE(DataType.INTEGER),
    /** An integer, a decimal or a {@code NUMERIC}, as it is. */
    EXACT(DataType.NUMERIC),
    /** The same, but integers alone are rather taken as doubles. */
    FRACTIONAL(DataType.NUMERIC),
    REAL(DataType.REAL),
    DOUBLE(DataType.DOUBLE),
    TEXT(DataType.VARCHAR),
    BINARY(DataType.VARBINARY),
    DATE(DataType.DATE),
    TIME(DataType.TIME),
    TIMESTAMP(DataType.TIMESTAMP),
    ZONED(DataType.TIMESTAMP_TZ),
    INTERVAL(DataType.INTERVAL),
    /** A value of any enum, as it is. */
    ENUM(DataType.VARCHAR),
    /** An integer that is the oid of something. */
    OID(CatalogType.OID),
    /** The oid of a relation, or its name. */
    REGCLASS(CatalogType.REGCLASS),
    JSON(DataType.JSON),
    JSONB(DataType.JSONB),
    /** A value of any type, as it is. */
    ANY(DataType.VARCHAR),
    /** A value of any type, cast to text. */
    AS_TEXT(DataType.VARCHAR),
    /** The same, unless it is an array. */
    SCALAR_AS_TEXT(DataType.VARCHAR),
    /** An array of any type, as it is. */
    ANY_ARRAY(ArrayType.OF_TEXT),
    TEXT_ARRAY(ArrayType.OF_TEXT),
    INTEGER_ARRAY(new ArrayType(DataType.INTEGER)),
    /** An array whose elements are cast to the type that all such arrays and {@link #ELEMENT}s have in common. */
    ARRAY(ArrayType.OF_TEXT),
    /** A value that is cast to that type. */
    ELEMENT(DataType.VARCHAR),
    /** A value that is cast to the common type of all the arguments. */
    COMMON(DataType.VARCHAR);

    /** The cost of an argument that a parameter does not take; more than that of any call. */
    static final int REFUSED = 1 << 20;

    @SuppressWarnings("ImmutableEnumChecker") // A DataType is a record of an enum and two ints.
    private final DataType usualType;

    Accepts(DataType usualType) {
        this.usualType = usualType;
    }

    /** The type that an argument gets when it has none, or must be converted. */
    DataType usualType() {
        return usualType;
    }

    /** How far an argument is from what the parameter wants. The overload with the lowest sum is chosen. */
    int cost(DataType type) {
        if (this == ENUM) {
            return type.kind() == TypeKind.ENUM ? 0 : REFUSED;
        }
        TypeKind kind = type.kind();
        if (this == TEXT_ARRAY || this == INTEGER_ARRAY) {
            return type instanceof ArrayType array && (this == TEXT_ARRAY ? TEXT : WHOLE).cost(array.element()) == 0
                    ? 0
                    : REFUSED;
        }
        if (kind == usualType.kind() && this != ANY) {
            return 0;
        }
        return switch (this) {
            case WHOLE -> kind.isInteger() ? 0 : REFUSED;
            case EXACT -> kind == TypeKind.DECIMAL ? 0 : kind.isInteger() ? 2 : REFUSED;
            case FRACTIONAL -> kind == TypeKind.DECIMAL ? 0 : kind.isInteger() ? 6 : REFUSED;
            case DOUBLE -> kind == TypeKind.REAL ? 1 : kind.isExactAtAnyScale() ? 5 : REFUSED;
            case OID -> kind.isInteger() ? 1 : REFUSED;
            case REGCLASS -> kind.isInteger() || kind.isText() ? 1 : REFUSED;
            case TEXT -> kind.isText() ? 0 : REFUSED;
            case TIMESTAMP -> kind == TypeKind.DATE ? 1 : REFUSED;
            case ZONED -> kind == TypeKind.TIMESTAMP ? 2 : kind == TypeKind.DATE ? 3 : REFUSED;
            case ANY, AS_TEXT -> 3;
            case SCALAR_AS_TEXT -> kind == TypeKind.ARRAY ? REFUSED : 3;
            case ELEMENT -> kind == TypeKind.ARRAY ? REFUSED : 0;
            case COMMON -> 0;
            default -> REFUSED;
        };
    }

    /** The type that an argument has once it is taken. */
    DataType typeOf(DataType argument) {
        return this == EXACT || this == FRACTIONAL || this == ANY || cost(argument) == 0 ? argument : usualType;
    }
}
