package dev.asterism.server.postgres;

import dev.asterism.engine.client.OidTypes;
import dev.asterism.engine.oid.BuiltInType;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.text.ArrayText;
import dev.asterism.text.Infinity;
import dev.asterism.text.TimeText;
import dev.asterism.text.ValueText;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads values in PostgreSQL's binary format, as a session's parameters. Where no Java class holds a value exactly, it gives text. */
final class BinaryInput {
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final LocalDateTime EPOCH =
            LocalDate.ofEpochDay(BinaryOutput.EPOCH_DAY).atStartOfDay();
    private static final Set<Long> OBJECT_IDS = Arrays.stream(BuiltInType.values())
            .filter(type -> type == BuiltInType.OID || type.shortName().startsWith("reg"))
            .map(BuiltInType::oid)
            .collect(Collectors.toSet());

    private BinaryInput() {}

    static Object read(long oid, byte[] bytes) throws SQLException {
        SqlType kind = kindOf(oid);
        ByteBuffer value = ByteBuffer.wrap(bytes);
        try {
            Object read = isObjectId(oid) ? (Object) Integer.toUnsignedLong(value.getInt()) : read(kind, value);
            require(!value.hasRemaining());
            return read;
        } catch (BufferUnderflowException | IllegalArgumentException e) {
            throw SqlErrors.of(States.INVALID_BINARY, "the bytes are not a valid binary " + kind, e);
        }
    }

    private static SqlType kindOf(long oid) throws SQLException {
        return isObjectId(oid)
                ? SqlType.BIGINT
                : OidTypes.ofBinary(oid)
                        .orElseThrow(() -> SqlErrors.unsupported("a binary value of the type with oid " + oid))
                        .kind();
    }

    private static boolean isObjectId(long oid) {
        return OBJECT_IDS.contains(oid);
    }

    /** The text that SQL reads as the same value. */
    static String readAsText(long oid, byte[] bytes) throws SQLException {
        return ValueText.of(read(oid, bytes), ZoneOffset.UTC);
    }

    private static Object read(SqlType kind, ByteBuffer value) throws SQLException {
        return switch (kind) {
            case BOOLEAN -> value.get() != 0;
            case TINYINT, SMALLINT -> value.getShort();
            case INTEGER -> value.getInt();
            case BIGINT -> value.getLong();
            case REAL -> value.getFloat();
            case DOUBLE -> value.getDouble();
            case DECIMAL, NUMERIC -> BinaryNumeric.read(value);
            case CHAR, VARCHAR, JSON, ENUM -> Message.utf8(take(value, value.remaining()));
            case JSONB -> {
                require(value.get() == BinaryOutput.JSONB_VERSION);
                yield read(SqlType.JSON, value);
            }
            case VARBINARY -> take(value, value.remaining());
            case DATE -> date(value.getInt());
            case TIME -> time(value.getLong());
            case TIMESTAMP -> timestamp(value.getLong());
            case TIMESTAMP_TZ -> timestamp(value.getLong()).atOffset(ZoneOffset.UTC);
            case UUID -> new UUID(value.getLong(), value.getLong());
            case INTERVAL -> {
                long micros = value.getLong();
                int days = value.getInt();
                yield TimeText.interval(value.getInt(), days, micros);
            }
            case ARRAY -> array(value);
        };
    }

    private static LocalDate date(int days) {
        if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
            return days > 0 ? LocalDate.MAX : LocalDate.MIN;
        }
        return LocalDate.ofEpochDay(days + BinaryOutput.EPOCH_DAY);
    }

    private static String time(long micros) throws SQLException {
        if (micros < 0 || micros > MICROS_PER_DAY) {
            throw SqlErrors.of(SqlErrors.DATETIME_OUT_OF_RANGE, "the time is out of range");
        }
        return TimeText.time(micros);
    }

    private static LocalDateTime timestamp(long micros) {
        return micros == Long.MAX_VALUE || micros == Long.MIN_VALUE
                ? Infinity.dateTime(Long.signum(micros))
                : EPOCH.plus(micros, ChronoUnit.MICROS);
    }

    private static String array(ByteBuffer value) throws SQLException {
        int dimensions = value.getInt();
        require(dimensions >= 0 && value.getInt() >>> 1 == 0);
        long elementId = Integer.toUnsignedLong(value.getInt());
        require(kindOf(elementId) != SqlType.ARRAY);
        if (dimensions > 1) {
            throw SqlErrors.unsupported("an array of several dimensions");
        }
        int count = dimensions == 0 ? 0 : value.getInt();
        if (dimensions == 1 && value.getInt() != 1 && count > 0) {
            throw SqlErrors.unsupported("an array that does not begin at 1");
        }
        require(count >= 0);
        List<@Nullable String> texts = new ArrayList<>();
        while (texts.size() < count) {
            int length = value.getInt();
            texts.add(length == -1 ? null : readAsText(elementId, take(value, length)));
        }
        return ArrayText.array(texts);
    }

    private static byte[] take(ByteBuffer value, int length) {
        require(length >= 0 && length <= value.remaining());
        byte[] bytes = new byte[length];
        value.get(bytes);
        return bytes;
    }

    static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw new IllegalArgumentException();
        }
    }
}
