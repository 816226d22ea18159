package dev.asterism.storage.type;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The types that PostgreSQL has for its catalog alone. Each is held as a {@code BIGINT} or as text, and differs from that
 * only in its name and its casts. None is stored.
 */
public enum CatalogType implements DataType {
    OID(TypeKind.BIGINT),
    XID(TypeKind.BIGINT),
    REGCLASS(TypeKind.BIGINT),
    REGTYPE(TypeKind.BIGINT),
    REGPROC(TypeKind.BIGINT),
    REGPROCEDURE(TypeKind.BIGINT),
    REGNAMESPACE(TypeKind.BIGINT),
    REGROLE(TypeKind.BIGINT),
    NAME(TypeKind.VARCHAR),
    /** One character, or none. SQL spells it {@code "char"}, in quotes. */
    CHAR(TypeKind.VARCHAR),
    /** Numbers with spaces between them. As an array it starts at 0. */
    INT2VECTOR(TypeKind.VARCHAR),
    OIDVECTOR(TypeKind.VARCHAR),
    /** The SQL of an expression. */
    PG_NODE_TREE(TypeKind.VARCHAR),
    ACLITEM(TypeKind.VARCHAR),
    /** The empty text that a function gives when it has no result. */
    VOID(TypeKind.VARCHAR);

    private final TypeKind kind;

    CatalogType(TypeKind kind) {
        this.kind = kind;
    }

    public static Optional<CatalogType> named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Whether a type, or an array's element, is an oid whose text is a name, such as {@code regclass}. */
    public static boolean showsNames(DataType type) {
        return ArrayType.elementOf(type) instanceof CatalogType own
                && own.kind == TypeKind.BIGINT
                && own != OID
                && own != XID;
    }

    /** The array that holds the numbers of a vector; null for any other type. */
    public static @Nullable ArrayType arrayOfVector(DataType type) {
        return type.equals(INT2VECTOR) ? new ArrayType(SMALLINT) : type.equals(OIDVECTOR) ? new ArrayType(OID) : null;
    }

    /** The type in which values are stored: an ordinary one in the place of any of these. */
    public static DataType plain(DataType type) {
        if (!(ArrayType.elementOf(type) instanceof CatalogType own)) {
            return type;
        }
        DataType plain = DataType.of(own.kind, 0);
        return type instanceof ArrayType ? new ArrayType(plain) : plain;
    }

    public String shortName() {
        return name().toLowerCase(Locale.ROOT);
    }

    @Override
    public TypeKind kind() {
        return kind;
    }

    @Override
    public int precision() {
        return this == CHAR ? 1 : 0;
    }

    @Override
    public int scale() {
        return 0;
    }

    @Override
    public Layout layout() {
        return kind.layout();
    }

    @Override
    public String toString() {
        return this == CHAR ? "\"char\"" : name();
    }
}
