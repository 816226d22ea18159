package dev.asterism.storage.text;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import com.google.protobuf.ByteString;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.text.FloatingText;
import dev.asterism.text.TimeText;
import dev.asterism.text.ValueText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Objects;

/** Gives the {@link ValueText} of the values in vectors of one type, which {@link ValueParser} reads back. Immutable. */
public final class ValueFormatter {
    private final DataType type;
    private final ZoneId zone;

    private ValueFormatter(DataType type, ZoneId zone) {
        this.type = type;
        this.zone = zone;
    }

    /** Zoned timestamps are shown in the zone. */
    public static ValueFormatter of(DataType type, ZoneId zone) {
        return new ValueFormatter(type, zone);
    }

    /** The text of a value in its boxed form. */
    public String format(Object value) {
        return format(Values.single(type, value), 0);
    }

    /** The text of a row that is not NULL. */
    public String format(FlatVector vector, int row) {
        if (vector instanceof LongVector longs) {
            return formatLong(longs.values()[row]);
        }
        if (vector instanceof DoubleVector doubles) {
            return FloatingText.format(doubles.values()[row], type.kind() == TypeKind.REAL);
        }
        Object value = Values.read(type, vector, row);
        if (value instanceof Interval interval) {
            return TimeText.interval(interval.months(), interval.days(), interval.micros());
        }
        return ValueText.of(
                value instanceof ByteString bytes ? bytes.toByteArray() : Objects.requireNonNull(value), zone);
    }

    private String formatLong(long value) {
        return switch (type.kind()) {
            case BOOLEAN -> value != 0 ? "true" : "false";
            case DECIMAL -> BigDecimal.valueOf(value, type.scale()).toPlainString();
            case DATE -> TimeText.date(LocalDate.ofEpochDay(value));
            case TIME -> TimeText.time(value);
            case TIMESTAMP -> formatTimestamp(value, "");
            case TIMESTAMP_TZ -> {
                int offset = TimeValues.offsetSeconds(value, zone);
                yield formatTimestamp(value + offset * MICROS_PER_SECOND, TimeText.offset(offset));
            }
            default -> Long.toString(value);
        };
    }

    private static String formatTimestamp(long micros, String offset) {
        return TimeText.timestamp(
                LocalDate.ofEpochDay(Math.floorDiv(micros, MICROS_PER_DAY)),
                Math.floorMod(micros, MICROS_PER_DAY),
                offset);
    }
}
