package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types as the protocol names them: by PostgreSQL's ids, which every client has built in. */
final class WireTypes {
    static final int TEXT = 25;

    private static final int UNKNOWN = 705;
    private static final int OBJECT_ID = 26;
    private static final int FIRST_USER_ID = 16_384;

    /** A type modifier counts a header of this many bytes. */
    private static final int HEADER = 4;

    /** A type's id, that of its arrays, and its size in bytes, or -1 if that varies. */
    private record Facts(int id, int arrayId, int size) {}

    private static final Facts TEXT_FACTS = new Facts(TEXT, 1009, -1);
    private static final Map<Integer, ColumnType> BY_ID = new HashMap<>();

    static {
        // Where two kinds share an id, the later is the one that holds all its values.
        EnumSet.complementOf(EnumSet.of(SqlType.ARRAY, SqlType.ENUM)).forEach(kind -> learn(kind, facts(kind)));
        learn(SqlType.VARCHAR, TEXT_FACTS);
        learn(SqlType.VARCHAR, new Facts(18, 1002, 1)); // "char"
        learn(SqlType.VARCHAR, new Facts(19, 1003, 64)); // name
        learn(SqlType.BIGINT, new Facts(OBJECT_ID, 1028, 4));
    }

    private WireTypes() {}

    private static void learn(SqlType kind, Facts facts) {
        ColumnType type = new ColumnType(kind, 0, 0);
        BY_ID.put(facts.id(), type);
        BY_ID.put(facts.arrayId(), new ColumnType(SqlType.ARRAY, 0, 0, type));
    }

    private static Facts facts(SqlType kind) {
        return switch (kind) {
            case BOOLEAN -> new Facts(16, 1000, 1);
            case TINYINT, SMALLINT -> new Facts(21, 1005, 2);
            case INTEGER -> new Facts(23, 1007, 4);
            case BIGINT -> new Facts(20, 1016, 8);
            case REAL -> new Facts(700, 1021, 4);
            case DOUBLE -> new Facts(701, 1022, 8);
            case DECIMAL, NUMERIC -> new Facts(1700, 1231, -1);
            case CHAR -> new Facts(1042, 1014, -1);
            case VARCHAR -> new Facts(1043, 1015, -1);
            case VARBINARY -> new Facts(17, 1001, -1);
            case DATE -> new Facts(1082, 1182, 4);
            case TIME -> new Facts(1083, 1183, 8);
            case TIMESTAMP -> new Facts(1114, 1115, 8);
            case TIMESTAMP_TZ -> new Facts(1184, 1185, 8);
            case UUID -> new Facts(2950, 2951, 16);
            case INTERVAL -> new Facts(1186, 1187, 16);
            case JSON -> new Facts(114, 199, -1);
            case JSONB -> new Facts(3802, 3807, -1);
            case ENUM, ARRAY -> TEXT_FACTS;
        };
    }

    private static Facts facts(ColumnType type) {
        return type.kind() == SqlType.VARCHAR && type.precision() == 0 ? TEXT_FACTS : facts(type.kind());
    }

    static int idOf(ColumnType type) {
        return type.element() == null ? facts(type).id() : facts(type.element()).arrayId();
    }

    static int sizeOf(ColumnType type) {
        return facts(type).size();
    }

    /** The length, or the precision and scale; -1 if the type has none. */
    static int modifierOf(ColumnType type) {
        return switch (type.kind()) {
            case ARRAY -> modifierOf(Objects.requireNonNull(type.element()));
            case CHAR, VARCHAR -> type.precision() == 0 ? -1 : type.precision() + HEADER;
            case DECIMAL -> ((type.precision() << 16) | type.scale()) + HEADER;
            case TIME, TIMESTAMP, TIMESTAMP_TZ -> type.precision() == 6 ? -1 : type.precision();
            default -> -1;
        };
    }

    /** Whether a client that declares this id leaves the type to the server. */
    static boolean isUnknown(int id) {
        return id == 0 || id == UNKNOWN;
    }

    static boolean isObjectId(int id) {
        return id == OBJECT_ID;
    }

    /** Null for an id that no built-in type has. Such a parameter is read as its place in the statement asks. */
    static @Nullable ColumnType ofId(int id) {
        return BY_ID.get(id);
    }

    /** The type whose binary form a value of this id has. A user's type is an enum, which is sent as its label. */
    static ColumnType ofBinary(int id) throws SQLException {
        ColumnType type = BY_ID.get(Integer.toUnsignedLong(id) >= FIRST_USER_ID ? TEXT : id);
        if (type == null) {
            throw SqlErrors.unsupported("a binary value of the type with id " + id);
        }
        return type;
    }
}
