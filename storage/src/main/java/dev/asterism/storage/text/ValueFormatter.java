package dev.asterism.storage.text;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import com.google.protobuf.ByteString;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HexFormat;

/** Writes values of one type as PostgreSQL casts them to text, which {@link ValueParser} reads back. Immutable. */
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
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof ByteString bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes.toByteArray());
        }
        return value instanceof Interval interval ? formatInterval(interval) : String.valueOf(value);
    }

    /** An offset from Greenwich, such as {@code +02} or {@code -03:30}. */
    public static String formatOffset(int seconds) {
        int magnitude = Math.abs(seconds);
        StringBuilder text = appendDigits(new StringBuilder(seconds < 0 ? "-" : "+"), magnitude / 3600, 2);
        if (magnitude % 3600 != 0) {
            appendDigits(text.append(':'), magnitude / 60 % 60, 2);
        }
        if (magnitude % 60 != 0) {
            appendDigits(text.append(':'), magnitude % 60, 2);
        }
        return text.toString();
    }

    private String formatLong(long value) {
        return switch (type.kind()) {
            case BOOLEAN -> value != 0 ? "true" : "false";
            case DECIMAL -> BigDecimal.valueOf(value, type.scale()).toPlainString();
            case DATE -> appendDate(new StringBuilder(), value).toString();
            case TIME -> appendClock(new StringBuilder(), value).toString();
            case TIMESTAMP -> formatTimestamp(value);
            case TIMESTAMP_TZ -> {
                int offset = TimeValues.offsetSeconds(value, zone);
                yield formatTimestamp(value + offset * MICROS_PER_SECOND) + formatOffset(offset);
            }
            default -> Long.toString(value);
        };
    }

    private static String formatTimestamp(long micros) {
        StringBuilder text = appendDate(new StringBuilder(32), Math.floorDiv(micros, MICROS_PER_DAY));
        return appendClock(text.append(' '), Math.floorMod(micros, MICROS_PER_DAY))
                .toString();
    }

    private static String formatInterval(Interval interval) {
        StringBuilder text = new StringBuilder();
        int[] amounts = {interval.months() / 12, interval.months() % 12, interval.days()};
        String[] units = {" year", " mon", " day"};
        boolean afterNegative = false;
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] != 0) {
                text.append(text.isEmpty() ? "" : " ").append(afterNegative && amounts[i] > 0 ? "+" : "");
                text.append(amounts[i]).append(units[i]).append(amounts[i] == 1 ? "" : "s");
                afterNegative = amounts[i] < 0;
            }
        }
        if (interval.micros() != 0 || text.isEmpty()) {
            text.append(text.isEmpty() ? "" : " ").append(interval.micros() < 0 ? "-" : afterNegative ? "+" : "");
            appendClock(text, interval.micros());
        }
        return text.toString();
    }

    private static StringBuilder appendDate(StringBuilder text, long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        appendDigits(text.append(date.getYear() < 0 ? "-" : ""), date.getYear(), 4);
        appendDigits(text.append('-'), date.getMonthValue(), 2);
        return appendDigits(text.append('-'), date.getDayOfMonth(), 2);
    }

    /** Leaves out the sign. */
    private static StringBuilder appendClock(StringBuilder text, long micros) {
        appendDigits(text, micros / MICROS_PER_HOUR, 2);
        appendDigits(text.append(':'), micros / MICROS_PER_MINUTE % 60, 2);
        appendDigits(text.append(':'), micros / MICROS_PER_SECOND % 60, 2);
        if (micros % MICROS_PER_SECOND != 0) {
            appendDigits(text.append('.'), micros % MICROS_PER_SECOND, 6);
            while (text.charAt(text.length() - 1) == '0') {
                text.setLength(text.length() - 1);
            }
        }
        return text;
    }

    private static StringBuilder appendDigits(StringBuilder text, long value, int width) {
        String digits = Long.toString(Math.abs(value));
        for (int i = digits.length(); i < width; i++) {
            text.append('0');
        }
        return text.append(digits);
    }
}
