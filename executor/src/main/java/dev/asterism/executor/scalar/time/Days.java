package dev.asterism.executor.scalar.time;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.text.Infinity;
import java.time.Month;
import java.time.Year;

/** The Gregorian calendar on days since 1970-01-01, without making objects. */
public final class Days {
    private static final int DAYS_PER_ERA = 146_097;
    /** From 0000-03-01. Years that start in March end with their leap day. */
    private static final int DAYS_BEFORE_EPOCH = 719_468;

    private Days() {}

    public static long of(long year, int month, int dayOfMonth) {
        long marchYear = month > 2 ? year : year - 1;
        int yearOfEra = Math.floorMod(marchYear, 400);
        int dayOfYear = (153 * (month > 2 ? month - 3 : month + 9) + 2) / 5 + dayOfMonth - 1;
        int dayOfEra = yearOfEra * 365 + yearOfEra / 4 - yearOfEra / 100 + dayOfYear;
        return Math.floorDiv(marchYear, 400) * DAYS_PER_ERA + dayOfEra - DAYS_BEFORE_EPOCH;
    }

    /** An infinite date stays as it is. */
    public static long add(long day, long days) {
        return Infinity.signOfDay(day) != 0 ? day : TimeValues.checkDate(Math.addExact(day, days));
    }

    /** The days from one date to another, of which neither may be infinite. */
    public static long between(long end, long start) {
        TimeValues.requireFinite(TimeValues.midnight(end));
        TimeValues.requireFinite(TimeValues.midnight(start));
        return end - start;
    }

    /** A year as people count them, with no 0: the one before 1 is -1, or 1 BC. */
    public static long commonYear(long year) {
        return year > 0 ? year : year - 1;
    }

    /** As {@link #of}, for fields that a user gave, whose year is a {@link #commonYear}. */
    public static long checked(long commonYear, long month, long dayOfMonth) {
        long year = commonYear < 0 ? commonYear + 1 : commonYear;
        if (commonYear == 0 || year < TimeValues.FIRST_YEAR || year > TimeValues.LAST_YEAR) {
            throw TimeValues.outOfRange();
        }
        if (month < 1 || month > 12 || dayOfMonth < 1 || dayOfMonth > lengthOfMonth(year, (int) month)) {
            throw new AsterismException(
                    SqlState.DATETIME_OUT_OF_RANGE,
                    "there is no date %d-%02d-%02d".formatted(commonYear, month, dayOfMonth));
        }
        return of(year, (int) month, (int) dayOfMonth);
    }

    public static long year(long day) {
        return fields(day) >> 9;
    }

    public static int month(long day) {
        return (int) (fields(day) >> 5) & 15;
    }

    public static int dayOfMonth(long day) {
        return (int) fields(day) & 31;
    }

    /** From 1 for Monday to 7. */
    public static int isoDayOfWeek(long day) {
        return Math.floorMod(day + 3, 7) + 1;
    }

    public static long dayOfYear(long day) {
        return day - of(year(day), 1, 1) + 1;
    }

    /** A week belongs to the year of its Thursday. */
    public static long thursdayOfWeek(long day) {
        return day + 4 - isoDayOfWeek(day);
    }

    public static int lengthOfMonth(long year, int month) {
        return Month.of(month).length(Year.isLeap(year));
    }

    public static long lastOfMonth(long day) {
        return Infinity.signOfDay(day) != 0 ? day : day - dayOfMonth(day) + lengthOfMonth(year(day), month(day));
    }

    /** Stops at the last day of a shorter month. */
    public static long addMonths(long day, int months) {
        long fields = fields(day);
        long total = (fields >> 9) * 12 + (fields >> 5 & 15) - 1 + months;
        long year = Math.floorDiv(total, 12);
        int month = Math.floorMod(total, 12) + 1;
        return of(year, month, Math.min((int) fields & 31, lengthOfMonth(year, month)));
    }

    /** The year, then four bits of month and five of day. */
    private static long fields(long day) {
        long era = Math.floorDiv(day + DAYS_BEFORE_EPOCH, DAYS_PER_ERA);
        int dayOfEra = (int) (day + DAYS_BEFORE_EPOCH - era * DAYS_PER_ERA);
        int yearOfEra = (dayOfEra - dayOfEra / 1460 + dayOfEra / 36_524 - dayOfEra / 146_096) / 365;
        int dayOfYear = dayOfEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
        int marchMonth = (5 * dayOfYear + 2) / 153;
        int nextYear = marchMonth / 10;
        long year = era * 400 + yearOfEra + nextYear;
        return year << 9 | (marchMonth + 3L - 12L * nextYear) << 5 | (dayOfYear - (153L * marchMonth + 2) / 5 + 1);
    }
}
