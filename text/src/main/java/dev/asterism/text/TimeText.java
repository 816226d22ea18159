package dev.asterism.text;

import java.time.LocalDate;

/** Writes dates, times and intervals as PostgreSQL does. Times are in microseconds. */
public final class TimeText {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private TimeText() {}

    public static String date(LocalDate date) {
        return appendDate(new StringBuilder(), date).append(era(date)).toString();
    }

    public static String time(long microOfDay) {
        return appendClock(new StringBuilder(), microOfDay).toString();
    }

    /** The {@link #offset} is empty for a timestamp with no zone. */
    public static String timestamp(LocalDate date, long microOfDay, String offset) {
        StringBuilder text = appendDate(new StringBuilder(32), date).append(' ');
        return appendClock(text, microOfDay).append(offset).append(era(date)).toString();
    }

    /** An offset from Greenwich, such as {@code +02} or {@code -03:30}. */
    public static String offset(int seconds) {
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

    public static String interval(int months, int days, long micros) {
        StringBuilder text = new StringBuilder();
        int[] amounts = {months / 12, months % 12, days};
        String[] units = {" year", " mon", " day"};
        boolean afterNegative = false;
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] != 0) {
                text.append(text.isEmpty() ? "" : " ").append(afterNegative && amounts[i] > 0 ? "+" : "");
                text.append(amounts[i]).append(units[i]).append(amounts[i] == 1 ? "" : "s");
                afterNegative = amounts[i] < 0;
            }
        }
        if (micros != 0 || text.isEmpty()) {
            text.append(text.isEmpty() ? "" : " ").append(micros < 0 ? "-" : afterNegative ? "+" : "");
            appendClock(text, micros);
        }
        return text.toString();
    }

    private static String era(LocalDate date) {
        return date.getYear() < 1 ? " BC" : "";
    }

    private static StringBuilder appendDate(StringBuilder text, LocalDate date) {
        appendDigits(text, date.getYear() < 1 ? 1 - date.getYear() : date.getYear(), 4);
        appendDigits(text.append('-'), date.getMonthValue(), 2);
        return appendDigits(text.append('-'), date.getDayOfMonth(), 2);
    }

    /** Leaves out the sign. */
    private static StringBuilder appendClock(StringBuilder text, long micros) {
        long seconds = micros / MICROS_PER_SECOND;
        appendDigits(text, seconds / 3600, 2);
        appendDigits(text.append(':'), seconds / 60 % 60, 2);
        appendDigits(text.append(':'), seconds % 60, 2);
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
