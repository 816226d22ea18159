package dev.asterism.engine.client;

import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.engine.oid.Oids;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.SqlType;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The types that a client of PostgreSQL's protocol means by their oids. */
public final class OidTypes {
    private static final ColumnType TEXT = new ColumnType(SqlType.VARCHAR, 0, 0);
    private static final Map<Long, ColumnType> TYPES = new HashMap<>();

    static {
        for (BuiltInType type : BuiltInType.values()) {
            kindOf(type).ifPresent(kind -> {
                ColumnType element = new ColumnType(kind, 0, 0);
                TYPES.put(type.oid(), element);
                TYPES.put(type.arrayOid(), new ColumnType(SqlType.ARRAY, 0, 0, element));
            });
        }
    }

    private OidTypes() {}

    /** Empty for a type whose values are text that the parameter's place converts, such as an enum or {@code regclass}. */
    public static Optional<ColumnType> of(long oid) {
        return Optional.ofNullable(TYPES.get(oid));
    }

    /** The type whose binary form a value has. An enum's is its label. */
    public static Optional<ColumnType> ofBinary(long oid) {
        if (oid < Oids.FIRST_OF_USERS) {
            return of(oid);
        }
        return Optional.of(Oids.of(Oids.idOf(oid).orElse(0)) == oid ? TEXT : new ColumnType(SqlType.ARRAY, 0, 0, TEXT));
    }

    /** The oid of the elements of an array type. */
    public static long elementOf(long arrayOid) {
        return BuiltInType.find(arrayOid)
                .map(BuiltInType::oid)
                .orElseGet(() -> Oids.of(Oids.idOf(arrayOid).orElseThrow()));
    }

    private static Optional<SqlType> kindOf(BuiltInType type) {
        return Optional.ofNullable(
                switch (type) {
                    case BOOL -> SqlType.BOOLEAN;
                    case INT2 -> SqlType.SMALLINT;
                    case INT4 -> SqlType.INTEGER;
                    case INT8, OID -> SqlType.BIGINT;
                    case FLOAT4 -> SqlType.REAL;
                    case FLOAT8 -> SqlType.DOUBLE;
                    case NUMERIC -> SqlType.NUMERIC;
                    case TEXT, VARCHAR, BPCHAR, NAME, CHAR -> SqlType.VARCHAR;
                    case BYTEA -> SqlType.VARBINARY;
                    case DATE -> SqlType.DATE;
                    case TIME -> SqlType.TIME;
                    case TIMESTAMP -> SqlType.TIMESTAMP;
                    case TIMESTAMPTZ -> SqlType.TIMESTAMP_TZ;
                    case INTERVAL -> SqlType.INTERVAL;
                    case UUID -> SqlType.UUID;
                    case JSON -> SqlType.JSON;
                    case JSONB -> SqlType.JSONB;
                    default -> null;
                });
    }
}
