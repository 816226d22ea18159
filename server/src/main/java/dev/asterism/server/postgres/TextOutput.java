package dev.asterism.server.postgres;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.value.Cells;
import dev.asterism.jdbc.value.ElementColumn;
import dev.asterism.text.ArrayText;
import dev.asterism.text.FloatingText;
import dev.asterism.text.TimeText;
import dev.asterism.text.ValueText;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes values as PostgreSQL's text. The usual ones go straight into the message, and the rest through {@link ValueText}. */
final class TextOutput {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
    private static final int MOST_LONG_DIGITS = 18;

    /** The days that have a year of four digits in every zone. */
    private static final long FIRST_DAY = LocalDate.of(1, 1, 2).toEpochDay();

    private static final long LAST_DAY = LocalDate.of(9999, 12, 30).toEpochDay();

    private TextOutput() {}

    static ValueOutput of(ColumnType type, ZoneId zone) {
        ValueOutput general = (out, column, row) -> out.text(ValueText.of(Cells.read(type, column, row), zone));
        return switch (type.kind()) {
            case BOOLEAN -> (out, column, row) -> out.int8(column.getLong(row) == 0 ? 'f' : 't');
            case TINYINT, SMALLINT, INTEGER, BIGINT -> (out, column, row) -> integer(out, column.getLong(row));
            case REAL, DOUBLE ->
                (out, column, row) -> floating(out, column.getDouble(row), type.kind() == SqlType.REAL);
            case DECIMAL -> type.scale() > MOST_LONG_DIGITS ? general : decimal(type.scale(), general);
            case NUMERIC, CHAR, VARCHAR, INTERVAL, JSON, JSONB, ENUM ->
                (out, column, row) -> out.bytes(column.getBytes(row));
            case VARBINARY, UUID -> general;
            case DATE -> date(general);
            case TIME -> (out, column, row) -> clock(out, column.getLong(row));
            case TIMESTAMP -> timestamp(null, general);
            case TIMESTAMP_TZ -> timestamp(zone.getRules(), general);
            case ARRAY -> array(Objects.requireNonNull(type.element()), zone);
        };
    }

    private static void integer(MessageWriter out, long value) {
        if (value >= 0) {
            out.digits(value, 1);
        } else {
            out.text(Long.toString(value));
        }
    }

    /** Jackson finds the shortest digits quickly. In this range, Java and PostgreSQL both write them without an exponent. */
    private static void floating(MessageWriter out, double value, boolean real) {
        double size = Math.abs(value);
        if (size > 0.001 && size < (real ? 1e6 : 1e7)) {
            String text = real ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
            out.text(text.endsWith(".0") ? text.substring(0, text.length() - 2) : text);
        } else {
            out.text(FloatingText.format(value, real));
        }
    }

    private static ValueOutput decimal(int scale, ValueOutput general) {
        long one = BigInteger.TEN.pow(scale).longValueExact();
        return (out, column, row) -> {
            long unscaled = column.getLong(row);
            if (column.getHigh(row) != unscaled >> 63 || unscaled == Long.MIN_VALUE) {
                general.write(out, column, row);
                return;
            }
            if (unscaled < 0) {
                out.int8('-');
            }
            long size = Math.abs(unscaled);
            out.digits(size / one, 1);
            if (scale > 0) {
                out.int8('.').digits(size % one, scale);
            }
        };
    }

    private static ValueOutput date(ValueOutput general) {
        return (out, column, row) -> {
            long day = column.getLong(row);
            if (isUsual(day)) {
                day(out, day);
            } else {
                general.write(out, column, row);
            }
        };
    }

    private static ValueOutput timestamp(@Nullable ZoneRules zone, ValueOutput general) {
        return (out, column, row) -> {
            long micros = column.getLong(row);
            if (!isUsual(Math.floorDiv(micros, MICROS_PER_DAY))) {
                general.write(out, column, row);
                return;
            }
            int offset = zone == null
                    ? 0
                    : zone.getOffset(Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND)))
                            .getTotalSeconds();
            long local = micros + offset * MICROS_PER_SECOND;
            day(out, Math.floorDiv(local, MICROS_PER_DAY));
            clock(out.int8(' '), Math.floorMod(local, MICROS_PER_DAY));
            if (zone != null && offset % 3600 == 0) {
                out.int8(offset < 0 ? '-' : '+').digits(Math.abs(offset) / 3600, 2);
            } else if (zone != null) {
                out.text(TimeText.offset(offset));
            }
        };
    }

    private static boolean isUsual(long day) {
        return day >= FIRST_DAY && day <= LAST_DAY;
    }

    private static void day(MessageWriter out, long day) {
        LocalDate date = LocalDate.ofEpochDay(day);
        out.digits(date.getYear(), 4)
                .int8('-')
                .digits(date.getMonthValue(), 2)
                .int8('-')
                .digits(date.getDayOfMonth(), 2);
    }

    private static void clock(MessageWriter out, long micros) {
        long seconds = micros / MICROS_PER_SECOND;
        out.digits(seconds / 3600, 2)
                .int8(':')
                .digits(seconds / 60 % 60, 2)
                .int8(':')
                .digits(seconds % 60, 2);
        long fraction = micros % MICROS_PER_SECOND;
        if (fraction != 0) {
            int width = 6;
            for (; fraction % 10 == 0; fraction /= 10) {
                width--;
            }
            out.int8('.').digits(fraction, width);
        }
    }

    /** A session gives an array's zoned timestamps in UTC. */
    private static ValueOutput array(ColumnType element, ZoneId zone) {
        if (element.kind() != SqlType.TIMESTAMP_TZ) {
            return (out, column, row) -> out.bytes(column.getBytes(row));
        }
        return (out, column, row) -> {
            List<@Nullable String> texts = new ArrayList<>(ArrayText.parse(column.getString(row)));
            FrameColumn elements = new ElementColumn(element, texts);
            for (int place = 0; place < texts.size(); place++) {
                texts.set(
                        place,
                        elements.isNull(place) ? null : ValueText.of(Cells.read(element, elements, place), zone));
            }
            out.text(ArrayText.array(texts));
        };
    }
}
