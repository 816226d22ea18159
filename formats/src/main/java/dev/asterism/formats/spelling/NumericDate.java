package dev.asterism.formats.spelling;

import java.time.YearMonth;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date of three numbers whose first has at most two digits, so that their order is in question.
 *
 * @param time all that follows the date
 */
record NumericDate(String first, String second, String third, char separator, String time) {
    private static final Pattern SHAPE =
            Pattern.compile("(\\d{1,2})([-/., ])[-/., ]*(\\d{1,2})[-/., ]+(\\d{1,4}),?(\\D.*)?", Pattern.DOTALL);
    private static final int FIRST_YEAR = 1970;

    static @Nullable NumericDate of(String text) {
        Matcher date = SHAPE.matcher(text);
        return date.matches()
                ? new NumericDate(
                        date.group(1),
                        date.group(3),
                        date.group(4),
                        date.group(2).charAt(0),
                        Objects.requireNonNullElse(date.group(5), ""))
                : null;
    }

    boolean hasShortYear() {
        return third.length() <= 2;
    }

    /** Tells whether this is surely meant as a date, unlike a version number such as {@code 1.2.10}. */
    boolean isUsual() {
        boolean padded = first.length() == 2 && second.length() == 2;
        return switch (separator) {
            case '/' -> third.length() % 2 == 0;
            case '.', '-' -> third.length() == 4 || (third.length() == 2 && padded);
            default -> false;
        };
    }

    /** Tells whether this could as well be a code, such as {@code 20-11-45}. */
    boolean mayBeCode() {
        return hasShortYear() && separator != '/' && time.isEmpty();
    }

    /** The orders in which this is a day of the calendar. */
    Set<DateOrder> possibleOrders() {
        Set<DateOrder> orders = EnumSet.noneOf(DateOrder.class);
        if (exists(third, second, first)) {
            orders.add(DateOrder.DMY);
        }
        if (exists(third, first, second)) {
            orders.add(DateOrder.MDY);
        }
        if (hasShortYear() && first.length() == 2 && exists(first, second, third)) {
            orders.add(DateOrder.YMD);
        }
        return orders;
    }

    /** The date, and its time, as SQL text with the year first. */
    String inOrder(DateOrder order) {
        return switch (order) {
            case DMY -> yearFirst(third, second, first);
            case MDY -> yearFirst(third, first, second);
            case YMD -> yearFirst(first, second, third);
            case UNKNOWN -> throw new IllegalArgumentException();
        };
    }

    private String yearFirst(String year, String month, String day) {
        return (year.length() > 2 ? year : String.valueOf(year(year))) + "-" + month + "-" + day + time;
    }

    private static boolean exists(String year, String month, String day) {
        int monthNumber = Integer.parseInt(month);
        return monthNumber >= 1
                && monthNumber <= 12
                && YearMonth.of(year(year), monthNumber).isValidDay(Integer.parseInt(day));
    }

    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        return digits.length() > 2 ? year : FIRST_YEAR + Math.floorMod(year - FIRST_YEAR, 100);
    }
}
