package dev.asterism.executor.scalar.format;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.time.Days;
import dev.asterism.executor.scalar.time.TimeField;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.Values;
import dev.asterism.text.TimeText;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A template for dates and times, such as {@code FMDay, DDth Mon YYYY HH24:MI}. Names are English. */
public final class TimeTemplate {
    private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("z", Locale.US);

    /**
     * A keyword, or plain text when there is none.
     *
     * @param text as it was written
     * @param ordinal the {@code TH} that follows it
     */
    record Part(
            @Nullable TimeKeyword keyword,
            String text,
            boolean unpadded,
            @Nullable String ordinal) {}

    private final List<Part> parts = new ArrayList<>();

    public TimeTemplate(String template) {
        TemplateScanner scanner = new TemplateScanner(template);
        while (!scanner.atEnd()) {
            boolean unpadded = scanner.take("FM") != null || scanner.take("TM") != null;
            if (scanner.take("FX") == null && !scanner.atEnd()) {
                parts.add(readPart(scanner, unpadded));
            }
        }
    }

    /** Writes a local timestamp; null for an infinite one. */
    public @Nullable String format(long micros) {
        return TimeValues.isInfinite(micros) ? null : format(part -> timestampPart(part, micros, null, 0));
    }

    /** Writes an instant as a zone's clocks show it; null for an infinite one. */
    public @Nullable String format(long instant, ZoneId zone) {
        long local = TimeValues.toLocal(instant, zone);
        return TimeValues.isInfinite(instant) ? null : format(part -> timestampPart(part, local, zone, instant));
    }

    public String format(Interval span) {
        return format(part -> intervalPart(part, span));
    }

    /** Reads a date, and ignores any time. */
    public long parseDate(String text) {
        return new TimeTemplateReader(parts, text).date();
    }

    /** Reads an instant; the zone is for a text that has no offset. */
    public long parseInstant(String text, ZoneId zone) {
        return new TimeTemplateReader(parts, text).instant(zone);
    }

    private static Part readPart(TemplateScanner scanner, boolean unpadded) {
        for (TimeKeyword keyword : TimeKeyword.values()) {
            String written = scanner.take(keyword.spelling());
            if (written != null) {
                return new Part(keyword, written, unpadded, scanner.take("TH"));
            }
        }
        return new Part(null, scanner.takeText(), false, null);
    }

    private String format(Function<Part, String> writer) {
        StringBuilder text = new StringBuilder();
        for (Part part : parts) {
            text.append(part.keyword == null ? part.text : writer.apply(part));
        }
        return text.toString();
    }

    private static String timestampPart(Part part, long micros, @Nullable ZoneId zone, long instant) {
        TimeKeyword keyword = Objects.requireNonNull(part.keyword);
        if (keyword.isOfClock()) {
            return clockPart(part, keyword, Math.floorMod(micros, MICROS_PER_DAY));
        }
        long year = TimeField.YEAR.of(micros);
        if (keyword.isEra()) {
            return Numerals.inCaseOf(part.text, keyword.abbreviation(year > 0 ? "AD" : "BC"));
        }
        long day = Math.floorDiv(micros, MICROS_PER_DAY);
        int offset = zone == null ? 0 : TimeValues.offsetSeconds(instant, zone);
        return switch (keyword) {
            case MONTH, MON -> name(part, keyword, Month.of(Days.month(day)).name());
            case DAY, DY ->
                name(part, keyword, DayOfWeek.of(Days.isoDayOfWeek(day)).name());
            case RM -> name(part, keyword, Numerals.roman(Days.month(day)));
            case GROUPED_YEAR -> String.format(Locale.ROOT, "%d,%03d", Math.abs(year) / 1000, Math.abs(year) % 1000);
            case TZ -> zone == null ? "" : Numerals.inCaseOf(part.text, zoneName(instant, zone));
            case TZH -> TimeText.offset(offset).substring(0, 3);
            case TZM -> number(part, keyword, Math.abs(offset) / 60 % 60);
            case OF -> TimeText.offset(offset / 60 * 60);
            default -> number(part, keyword, dateNumber(keyword, micros, day));
        };
    }

    private static long dateNumber(TimeKeyword keyword, long micros, long day) {
        return switch (keyword) {
            case YYYY -> Math.abs(TimeField.YEAR.of(micros));
            case IYYY -> Math.abs(TimeField.ISOYEAR.of(micros));
            case YYY, YY, Y -> Math.abs(TimeField.YEAR.of(micros)) % Decimals.powerOfTen(keyword.width());
            case IYY, IY, I -> Math.abs(TimeField.ISOYEAR.of(micros)) % Decimals.powerOfTen(keyword.width());
            case IW -> TimeField.WEEK.of(micros);
            case IDDD -> 7 * (TimeField.WEEK.of(micros) - 1) + Days.isoDayOfWeek(day);
            case ID -> Days.isoDayOfWeek(day);
            case MM -> Days.month(day);
            case DDD -> Days.dayOfYear(day);
            case DD -> Days.dayOfMonth(day);
            case D -> TimeField.DOW.of(micros) + 1;
            case WW -> (Days.dayOfYear(day) + 6) / 7;
            case W -> (Days.dayOfMonth(day) + 6) / 7;
            case CC -> TimeField.CENTURY.of(micros);
            case Q -> TimeField.QUARTER.of(micros);
            default -> TimeField.JULIAN.of(micros);
        };
    }

    private static String intervalPart(Part part, Interval span) {
        TimeKeyword keyword = Objects.requireNonNull(part.keyword);
        if (keyword.isOfClock()) {
            return clockPart(part, keyword, span.micros());
        }
        long value = switch (keyword) {
            case YYYY -> span.months() / 12;
            case YYY, YY, Y -> span.months() / 12 % Decimals.powerOfTen(keyword.width());
            case MM -> span.months() % 12;
            case DDD -> (long) span.months() * Interval.DAYS_PER_MONTH + span.days();
            case DD -> span.days();
            default ->
                throw new AsterismException(
                        SqlState.INVALID_DATETIME_FORMAT, "an interval has no " + keyword.spelling());
        };
        return number(part, keyword, value);
    }

    private static String clockPart(Part part, TimeKeyword keyword, long micros) {
        long hour = micros / MICROS_PER_HOUR;
        if (keyword.isHalfOfDay()) {
            return Numerals.inCaseOf(part.text, keyword.abbreviation(hour % 24 < 12 ? "AM" : "PM"));
        }
        long value = switch (keyword) {
            case HH24 -> hour;
            case HH12, HH -> hour % 12 == 0 ? 12 : hour % 12;
            case MI -> micros / MICROS_PER_MINUTE % 60;
            case SS -> micros / MICROS_PER_SECOND % 60;
            case SSSS, SSSSS -> micros / MICROS_PER_SECOND;
            default -> micros % MICROS_PER_SECOND / Decimals.powerOfTen(TimeKeyword.US.width() - keyword.width());
        };
        return number(part, keyword, value);
    }

    private static String number(Part part, TimeKeyword keyword, long value) {
        String digits = Long.toString(Math.abs(value));
        int zeros = part.unpadded && !keyword.isFraction() ? 0 : Math.max(0, keyword.width() - digits.length());
        String suffix = part.ordinal == null ? "" : Numerals.inCaseOf(part.ordinal, Numerals.ordinalSuffix(value));
        return (value < 0 ? "-" : "") + "0".repeat(zeros) + digits + suffix;
    }

    private static String name(Part part, TimeKeyword keyword, String name) {
        String shown = name.substring(0, Math.min(name.length(), keyword.width()));
        return Numerals.inCaseOf(part.text, shown) + " ".repeat(part.unpadded ? 0 : keyword.width() - shown.length());
    }

    private static String zoneName(long instant, ZoneId zone) {
        if (zone instanceof ZoneOffset offset) {
            return offset.getTotalSeconds() == 0 ? "UTC" : TimeText.offset(offset.getTotalSeconds());
        }
        return ZONE_NAME.format(Values.instant(instant).atZone(zone));
    }
}
