package dev.asterism.jdbc.value;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.text.Infinity;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The elements of one array, which cross a session as text, read as a frame's column of their type. */
public final class ElementColumn implements FrameColumn {
    private static final Pattern STAMP = Pattern.compile("(\\d+)-(\\d+)-(\\d+)(?: ([\\d:.]+)([-+][\\d:]+)?)?( BC)?");
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

    private final ColumnType type;
    private final List<@Nullable String> texts;

    /** The texts are those that {@link ValueText} writes. */
    public ElementColumn(ColumnType type, List<@Nullable String> texts) {
        this.type = type;
        this.texts = texts;
    }

    @Override
    public boolean isNull(int row) {
        return texts.get(row) == null;
    }

    @Override
    public long getLong(int row) {
        String text = getString(row);
        return switch (type.kind()) {
            case BOOLEAN -> text.startsWith("t") ? 1 : 0;
            case DECIMAL -> new BigDecimal(text).unscaledValue().longValue();
            case UUID -> UUID.fromString(text).getLeastSignificantBits();
            case TIME -> timeOfDay(text);
            case DATE, TIMESTAMP, TIMESTAMP_TZ -> sinceEpoch(text);
            default -> Long.parseLong(text);
        };
    }

    @Override
    public long getHigh(int row) {
        String text = getString(row);
        return type.kind() == SqlType.UUID
                ? UUID.fromString(text).getMostSignificantBits()
                : new BigDecimal(text).unscaledValue().shiftRight(Long.SIZE).longValue();
    }

    @Override
    public double getDouble(int row) {
        return type.kind() == SqlType.REAL ? Float.parseFloat(getString(row)) : Double.parseDouble(getString(row));
    }

    @Override
    public byte[] getBytes(int row) {
        String text = getString(row);
        return type.kind() == SqlType.VARBINARY
                ? HexFormat.of().parseHex(text, "\\x".length(), text.length())
                : text.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String getString(int row) {
        return Objects.requireNonNull(texts.get(row));
    }

    /** The days of a date, or the microseconds of a timestamp. */
    private long sinceEpoch(String text) {
        boolean date = type.kind() == SqlType.DATE;
        Matcher parts = STAMP.matcher(text);
        if (!parts.matches()) {
            return (text.startsWith("-") ? -1 : 1) * (date ? Infinity.DAY : Infinity.MICROS);
        }
        int year = Integer.parseInt(parts.group(1));
        long day = LocalDate.of(
                        parts.group(6) == null ? year : 1 - year,
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3)))
                .toEpochDay();
        long offset = parts.group(5) == null ? 0 : ZoneOffset.of(parts.group(5)).getTotalSeconds();
        return date ? day : day * MICROS_PER_DAY + timeOfDay(parts.group(4)) - offset * MICROS_PER_SECOND;
    }

    private static long timeOfDay(String text) {
        return LocalTime.parse(text).toNanoOfDay() / 1000;
    }
}
