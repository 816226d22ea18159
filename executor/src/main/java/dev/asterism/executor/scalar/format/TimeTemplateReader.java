package dev.asterism.executor.scalar.format;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.time.Days;
import dev.asterism.executor.scalar.time.TimeField;
import dev.asterism.executor.scalar.time.Timestamps;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.text.ValueParser;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Reads one text by a {@link TimeTemplate}. As in PostgreSQL, spaces are loose, any separator stands for any other, and
 * the text may end before the template does.
 */
final class TimeTemplateReader {
    private static final int LONGEST_NUMBER = 9;

    private final String text;
    /** What was read, each under the plainest keyword of its kind. */
    private final Map<TimeKeyword, Long> fields = new EnumMap<>(TimeKeyword.class);

    private int position;
    private int offsetSign = 1;

    /** The digits of a second that are kept, which {@code FF1} and its kin set. */
    private int precision = DataType.MAX_TIME_PRECISION;

    TimeTemplateReader(List<TimeTemplate.Part> parts, String text) {
        this.text = text;
        for (int i = 0; i < parts.size() && position < text.length(); i++) {
            TimeTemplate.Part part = parts.get(i);
            TimeKeyword keyword = part.keyword();
            TimeKeyword next = i + 1 < parts.size() ? parts.get(i + 1).keyword() : null;
            if (keyword == null) {
                skip(part.text(), next == TimeKeyword.TZH);
                continue;
            }
            skipSpaces();
            read(keyword, next != null && next.isNumber() && !part.unpadded() && part.ordinal() == null);
            position = Math.min(text.length(), position + (part.ordinal() == null ? 0 : 2));
        }
    }

    long date() {
        if (fields.containsKey(TimeKeyword.J)) {
            return TimeValues.checkDate(field(TimeKeyword.J, 0) - TimeField.JULIAN.of(0));
        }
        long year = field(TimeKeyword.YYYY, 1) * (field(TimeKeyword.BC, 0) == 0 ? 1 : -1);
        if (fields.containsKey(TimeKeyword.IW) || fields.containsKey(TimeKeyword.IDDD)) {
            long firstMonday = Days.thursdayOfWeek(Days.checked(year, 1, 4)) - 3;
            long dayOfYear = 7 * (field(TimeKeyword.IW, 1) - 1) + field(TimeKeyword.ID, 1);
            return TimeValues.checkDate(firstMonday + field(TimeKeyword.IDDD, dayOfYear) - 1);
        }
        if (fields.containsKey(TimeKeyword.DDD) || fields.containsKey(TimeKeyword.WW)) {
            long day = Days.checked(year, 1, 1) + field(TimeKeyword.DDD, 7 * field(TimeKeyword.WW, 1) - 6) - 1;
            if (Days.commonYear(Days.year(day)) != year) {
                throw outOfRange();
            }
            return day;
        }
        return Days.checked(year, field(TimeKeyword.MM, 1), field(TimeKeyword.DD, 7 * field(TimeKeyword.W, 1) - 6));
    }

    long instant(ZoneId zone) {
        long hour = field(TimeKeyword.HH24, field(TimeKeyword.HH12, 0));
        if (fields.containsKey(TimeKeyword.HH12) || fields.containsKey(TimeKeyword.PM)) {
            if (hour < 1 || hour > 12) {
                throw malformed("an hour from 1 to 12");
            }
            hour = hour % 12 + 12 * field(TimeKeyword.PM, 0);
        }
        long time = Timestamps.timeOfDay(hour, field(TimeKeyword.MI, 0), (double) field(TimeKeyword.SS, 0))
                + field(TimeKeyword.SSSS, 0) * MICROS_PER_SECOND
                + field(TimeKeyword.US, 0);
        if (time >= MICROS_PER_DAY
                || field(TimeKeyword.SS, 0) > 59
                || field(TimeKeyword.TZH, 0) > 15
                || field(TimeKeyword.TZM, 0) > 59) {
            throw outOfRange();
        }
        long local = date() * MICROS_PER_DAY + time;
        long offset = offsetSign * (60 * field(TimeKeyword.TZH, 0) + field(TimeKeyword.TZM, 0)) * MICROS_PER_MINUTE;
        long instant = fields.containsKey(TimeKeyword.TZH) ? local - offset : TimeValues.toInstant(local, zone);
        return TimeValues.round(TimeValues.checkTimestamp(instant), DataType.of(TypeKind.TIMESTAMP_TZ, precision));
    }

    /** A number that another follows at once has exactly its keyword's width. */
    private void read(TimeKeyword keyword, boolean fixedWidth) {
        switch (keyword) {
            case MONTH, MON ->
                set(
                        TimeKeyword.MM,
                        readName(keyword, 12, month -> Month.of(month).name()));
            case RM -> set(TimeKeyword.MM, readName(keyword, 12, Numerals::roman));
            case DAY, DY ->
                set(
                        TimeKeyword.ID,
                        readName(keyword, 7, day -> DayOfWeek.of(day).name()));
            case AM, PM, DOTTED_AM, DOTTED_PM ->
                set(TimeKeyword.PM, readName(keyword, 2, half -> keyword.abbreviation(half == 1 ? "AM" : "PM")) - 1);
            case AD, BC, DOTTED_AD, DOTTED_BC ->
                set(TimeKeyword.BC, readName(keyword, 2, era -> keyword.abbreviation(era == 1 ? "AD" : "BC")) - 1);
            case TZH -> {
                offsetSign = text.startsWith("-", position) ? -1 : 1;
                position += offsetSign < 0 || text.startsWith("+", position) ? 1 : 0;
                set(keyword, readNumber(keyword, fixedWidth));
            }
            case TZ, OF, CC, GROUPED_YEAR ->
                throw AsterismException.unsupported("reading a time by " + keyword.spelling());
            default -> {
                int start = position;
                long number = readNumber(keyword, fixedWidth);
                setNumber(keyword, number, position - start);
            }
        }
    }

    private void setNumber(TimeKeyword keyword, long number, int digits) {
        if (keyword.isFraction()) {
            if (digits > TimeKeyword.US.width()) {
                throw outOfRange();
            }
            precision = keyword == TimeKeyword.MS ? precision : keyword.width();
            set(TimeKeyword.US, number * Decimals.powerOfTen(TimeKeyword.US.width() - digits));
            return;
        }
        switch (keyword) {
            case YYYY, IYYY -> set(TimeKeyword.YYYY, number);
            case YYY, YY, Y, IYY, IY, I -> set(TimeKeyword.YYYY, digits < 4 ? nearestYear(number) : number);
            case HH -> set(TimeKeyword.HH12, number);
            case SSSSS -> set(TimeKeyword.SSSS, number);
            default -> set(keyword, number);
        }
    }

    /** Completes a short year to the one nearest 2020. */
    private static long nearestYear(long year) {
        return year + (year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000);
    }

    private long readNumber(TimeKeyword keyword, boolean fixedWidth) {
        int start = position;
        int limit =
                fixedWidth && keyword.width() > 0 ? Math.min(text.length(), start + keyword.width()) : text.length();
        while (position < limit && text.charAt(position) >= '0' && text.charAt(position) <= '9') {
            position++;
        }
        if (position == start || (fixedWidth && position - start < keyword.width())) {
            throw malformed("a number for " + keyword.spelling());
        }
        if (position - start > LONGEST_NUMBER) {
            throw outOfRange();
        }
        return Long.parseLong(text, start, position, 10);
    }

    /** The number, from 1, of the longest name that comes next. */
    private int readName(TimeKeyword keyword, int count, IntFunction<String> names) {
        int found = 0;
        int longest = 0;
        for (int number = 1; number <= count; number++) {
            String name = names.apply(number);
            int length = keyword.width() == 0 ? name.length() : Math.min(name.length(), keyword.width());
            if (length > longest && text.regionMatches(true, position, name, 0, length)) {
                found = number;
                longest = length;
            }
        }
        if (found == 0) {
            throw malformed("a name for " + keyword.spelling());
        }
        position += longest;
        return found;
    }

    private void skip(String literal, boolean beforeOffset) {
        for (int i = 0; i < literal.length() && position < text.length(); i++) {
            boolean word = Character.isLetterOrDigit(literal.charAt(i));
            if (!word && literal.charAt(i) != ' ') {
                skipSpaces();
            }
            char next = position < text.length() ? text.charAt(position) : '0';
            if (word || (!Character.isLetterOrDigit(next) && !(beforeOffset && next == '-'))) {
                position++;
            }
        }
    }

    private void skipSpaces() {
        while (position < text.length() && Character.isWhitespace(text.charAt(position))) {
            position++;
        }
    }

    private void set(TimeKeyword keyword, long value) {
        Long earlier = fields.put(keyword, value);
        if (earlier != null && earlier != value) {
            throw malformed("one value for " + keyword.spelling());
        }
    }

    private long field(TimeKeyword keyword, long absent) {
        return fields.getOrDefault(keyword, absent);
    }

    private AsterismException malformed(String expected) {
        return new AsterismException(
                SqlState.INVALID_DATETIME_FORMAT,
                "%s does not fit its template: expected %s".formatted(ValueParser.quote(text), expected));
    }

    private AsterismException outOfRange() {
        return new AsterismException(
                SqlState.DATETIME_OUT_OF_RANGE, ValueParser.quote(text) + " has a field out of range");
    }
}
