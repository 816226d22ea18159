package dev.asterism.engine.oid;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.EnumType;
import java.util.OptionalLong;

/**
 * The oids of types, and of what the catalog gives an id. They never change. Each id has two: the second is that of a
 * type's array, or of a view's rule. {@link PartOids} numbers all else.
 */
public final class Oids {
    /** Those below are PostgreSQL's own. */
    public static final long FIRST_OF_USERS = 16_384;

    /** The range from here to twice as far is left to {@link PartOids}. */
    static final long FIRST_OF_PARTS = 1L << 30;

    private Oids() {}

    /** The oid of a table, a view, a sequence, a function or a type. */
    public static long of(long id) {
        long oid = FIRST_OF_USERS + 2 * id;
        return oid < FIRST_OF_PARTS ? oid : oid + FIRST_OF_PARTS;
    }

    public static long secondOf(long id) {
        return of(id) + 1;
    }

    /** The id that has this as one of its two oids; empty if it is no such oid. */
    public static OptionalLong idOf(long oid) {
        if (oid < FIRST_OF_USERS || oid / FIRST_OF_PARTS == 1) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(((oid < FIRST_OF_PARTS ? oid : oid - FIRST_OF_PARTS) - FIRST_OF_USERS) / 2);
    }

    public static long of(DataType type) {
        boolean isArray = type instanceof ArrayType;
        DataType element = ArrayType.elementOf(type);
        if (element instanceof EnumType labelled) {
            return isArray ? secondOf(labelled.id()) : of(labelled.id());
        }
        return isArray
                ? BuiltInType.of(element).arrayOid()
                : BuiltInType.of(element).oid();
    }

    /** The oid of a column's domain, or else of its type. */
    public static long ofType(ColumnDefinition column) {
        Long domainId = column.domainId();
        return domainId == null ? of(column.type()) : of(domainId);
    }
}
