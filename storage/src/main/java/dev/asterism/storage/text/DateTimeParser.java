package dev.asterism.storage.text;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.text.Infinity;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one date, time or timestamp. Dates are {@code 2024-01-08}, {@code 20240108}, {@code 1/8/2024}, {@code Jan 8,
 * 2024} or {@code 8-January-2024}, perhaps after a weekday. A time may follow, as {@code 8:30:00} with AM or PM or as
 * {@code 083000}, and then an offset or the name of a zone. The year may also come last: {@code Mon Jan 8 08:30:00 UTC 2024}.
 * {@code BC} or {@code AD} ends the text.
 */
final class DateTimeParser {
    private static final Set<String> SPECIAL_VALUES = Set.of("now", "today", "tomorrow", "yesterday");
    private static final int LARGEST_OFFSET_HOURS = 15;

    private final TextCursor text;
    private long day;
    private long micros;
    private boolean beforeChrist;
    private @Nullable ZoneId zone;

    DateTimeParser(TextCursor text) {
        this.text = text;
    }

    long date() {
        readTimestamp();
        return day;
    }

    long time() {
        if (!atTime()) {
            readDate();
            text.take('T');
            text.skipSpaces();
        }
        readTime();
        readZone();
        if (micros >= MICROS_PER_DAY) {
            throw text.outOfRange();
        }
        return micros;
    }

    /** Whether a time comes next, and no date. It takes the T that may mark one. */
    private boolean atTime() {
        int start = text.position();
        if (text.take('T') && text.atDigit()) {
            return true;
        }
        text.moveTo(start);
        if (!text.atDigit()) {
            return false;
        }
        text.unsigned();
        int width = text.position() - start;
        boolean time = text.peek() == ':' || width == 6 || (width == 4 && text.atEnd());
        text.moveTo(start);
        return time;
    }

    long timestamp() {
        readTimestamp();
        return Infinity.signOfDay(day) != 0
                ? TimeValues.midnight(day)
                : TimeValues.checkTimestamp(day * MICROS_PER_DAY + micros);
    }

    long instant(ZoneId sessionZone) {
        long local = timestamp();
        return TimeValues.isInfinite(local)
                ? local
                : TimeValues.checkTimestamp(TimeValues.toInstant(local, zone == null ? sessionZone : zone));
    }

    private void readTimestamp() {
        if (text.restIs("epoch")) {
            zone = ZoneOffset.UTC;
            return;
        }
        if (text.restIs("infinity") || text.restIs("+infinity") || text.restIs("-infinity")) {
            day = text.takeMinus() ? -Infinity.DAY : Infinity.DAY;
            return;
        }
        if (!text.atDigit() && SPECIAL_VALUES.stream().anyMatch(text::restIs)) {
            throw text.unsupported();
        }
        readDate();
        if (text.atEnd()) {
            return;
        }
        boolean marked = text.take('T') || text.take('t');
        text.skipSpaces();
        if (marked || text.atDigit()) {
            readTime();
        }
        readZone();
    }

    private void readDate() {
        beforeChrist = !text.takeLastWord("ad") && text.takeLastWord("bc");
        skipWeekday();
        if (text.atLetter()) {
            int month = monthName();
            skipSeparator();
            long dayOfMonth = text.unsigned();
            skipSeparator();
            setDate(yearAfterDay(), month, dayOfMonth);
            return;
        }
        int start = text.position();
        long first = text.unsigned();
        int width = text.position() - start;
        if (width == 8) {
            setDate(first / 10_000, first / 100 % 100, first % 100);
            return;
        }
        skipSeparator();
        boolean named = text.atLetter();
        long second = named ? monthName() : text.unsigned();
        skipSeparator();
        if (width > 2) {
            setDate(first, second, text.unsigned());
        } else {
            setDate(trailingYear(), named ? second : first, named ? first : second);
        }
    }

    /** As in PostgreSQL, it need not be the date's own. */
    private void skipWeekday() {
        if (!text.atLetter()) {
            return;
        }
        int start = text.position();
        String word = text.word().toUpperCase(Locale.ROOT);
        if (word.length() >= 3
                && Arrays.stream(DayOfWeek.values())
                        .anyMatch(each -> each.name().startsWith(word))) {
            skipSeparator();
        } else {
            text.moveTo(start);
        }
    }

    /** Where a time follows the day, the year is cut from the end of the text. */
    private long yearAfterDay() {
        int start = text.position();
        text.unsigned();
        boolean time = text.peek() == ':';
        text.moveTo(start);
        return time ? text.takeLastNumber() : trailingYear();
    }

    private void skipSeparator() {
        if (!text.take('-') && !text.take('/') && !text.take('.')) {
            text.take(',');
            text.skipSpaces();
        }
    }

    /** A year of two digits lies between 1970 and 2069. */
    private long trailingYear() {
        int start = text.position();
        long year = text.unsigned();
        return text.position() - start > 2 || beforeChrist ? year : year + (year < 70 ? 2000 : 1900);
    }

    private int monthName() {
        String word = text.word().toUpperCase(Locale.ROOT);
        for (Month month : Month.values()) {
            if (word.length() >= 3 && month.name().startsWith(word)) {
                return month.getValue();
            }
        }
        throw text.malformed();
    }

    private void setDate(long writtenYear, long month, long dayOfMonth) {
        long year = beforeChrist ? 1 - writtenYear : writtenYear;
        if (writtenYear < 1 || year < TimeValues.FIRST_YEAR || year > TimeValues.LAST_YEAR || month < 1 || month > 12) {
            throw text.outOfRange();
        }
        if (dayOfMonth < 1 || dayOfMonth > Month.of((int) month).length(Year.isLeap(year))) {
            throw text.outOfRange();
        }
        day = LocalDate.of((int) year, (int) month, (int) dayOfMonth).toEpochDay();
    }

    private void readTime() {
        int start = text.position();
        long hour = text.unsigned();
        int width = text.position() - start;
        long minute;
        long second;
        if (text.peek() != ':' && (width == 4 || width == 6)) {
            second = width == 6 ? hour % 100 : -1;
            long hourAndMinute = width == 6 ? hour / 100 : hour;
            minute = hourAndMinute % 100;
            hour = hourAndMinute / 100;
        } else {
            text.expect(':');
            minute = text.unsigned();
            second = text.take(':') ? text.unsigned() : -1;
        }
        long fraction = second >= 0 && text.take('.') ? (long) Math.rint(text.fraction() * MICROS_PER_SECOND) : 0;
        text.skipSpaces();
        if (text.atLetter()) {
            hour = withHalfOfDay(hour);
        }
        micros = hour * MICROS_PER_HOUR
                + minute * MICROS_PER_MINUTE
                + Math.max(second, 0) * MICROS_PER_SECOND
                + fraction;
        if (hour > 24 || minute > 59 || second > 60 || micros > MICROS_PER_DAY) {
            throw text.outOfRange();
        }
    }

    private long withHalfOfDay(long hour) {
        int start = text.position();
        String word = text.word();
        if (!word.equals("am") && !word.equals("pm")) {
            text.moveTo(start);
            return hour;
        }
        if (hour > 12) {
            throw text.outOfRange();
        }
        text.skipSpaces();
        return hour % 12 + (word.equals("pm") ? 12 : 0);
    }

    private void readZone() {
        if (text.atEnd()) {
            return;
        }
        if (text.peek() == '+' || text.peek() == '-') {
            readOffset();
        } else {
            zone = text.atLetter() ? TimeZones.find(text.rest()) : null;
            if (zone == null) {
                throw text.malformed();
            }
        }
    }

    private void readOffset() {
        int sign = text.takeMinus() ? -1 : 1;
        int start = text.position();
        long hours = text.unsigned();
        long minutes = 0;
        long seconds = 0;
        if (text.position() - start > 2) {
            minutes = hours % 100;
            hours /= 100;
        } else if (text.take(':')) {
            minutes = text.unsigned();
            seconds = text.take(':') ? text.unsigned() : 0;
        }
        text.expectEnd();
        if (hours > LARGEST_OFFSET_HOURS || minutes > 59 || seconds > 59) {
            throw text.outOfRange();
        }
        zone = ZoneOffset.ofTotalSeconds(sign * (int) (hours * 3600 + minutes * 60 + seconds));
    }
}
