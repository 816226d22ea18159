package dev.asterism.storage.text;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.storage.type.Interval;

/**
 * Reads one interval: {@code 1 year 2.5 days ago}, {@code 1-2 3 04:05:06} or {@code P1Y2M3DT4H}. A fraction of a unit
 * passes down to the smaller ones.
 */
final class IntervalParser {
    private final TextCursor text;
    private long months;
    private long days;
    private long micros;

    private int sign;
    private long whole;
    private double fraction;

    IntervalParser(TextCursor text) {
        this.text = text;
    }

    Interval parse() {
        try {
            if (text.take('P')) {
                readIso();
            } else {
                readFields();
            }
            return new Interval(Math.toIntExact(months), Math.toIntExact(days), micros);
        } catch (ArithmeticException overflow) {
            throw text.outOfRange();
        }
    }

    private void readFields() {
        text.take('@');
        do {
            text.skipSpaces();
            readField();
            text.take(',');
            text.skipSpaces();
            if (text.restIs("ago")) {
                months = -months;
                days = -days;
                micros = Math.negateExact(micros);
                return;
            }
        } while (!text.atEnd());
    }

    private void readField() {
        readNumber();
        if (fraction == 0 && text.take(':')) {
            readClock();
        } else if (fraction == 0 && text.take('-')) {
            addMonths(12);
            whole = text.unsigned();
            if (whole > 11) {
                throw text.outOfRange();
            }
            addMonths(1);
        } else {
            text.skipSpaces();
            add(text.atLetter() ? text.word() : impliedUnit());
        }
    }

    /** A bare number counts days before a clock time, and seconds at the end. */
    private String impliedUnit() {
        if (text.atEnd()) {
            return "second";
        }
        int start = text.position();
        text.takeMinus();
        text.unsigned();
        text.expect(':');
        text.moveTo(start);
        return "day";
    }

    private void readClock() {
        addMicros(MICROS_PER_HOUR);
        whole = text.unsigned();
        if (whole > 59) {
            throw text.outOfRange();
        }
        addMicros(MICROS_PER_MINUTE);
        if (text.take(':')) {
            whole = text.unsigned();
            fraction = text.take('.') ? text.fraction() : 0;
            if (whole > 60) {
                throw text.outOfRange();
            }
            addMicros(MICROS_PER_SECOND);
        }
    }

    private void readIso() {
        boolean inTime = false;
        do {
            inTime |= text.take('T');
            readNumber();
            int unit = text.next();
            if ((inTime ? "HMS" : "YMWD").indexOf(unit) < 0) {
                throw text.malformed();
            }
            add(unit == 'M' && !inTime ? "month" : Character.toString(Character.toLowerCase(unit)));
        } while (!text.atEnd());
    }

    private void readNumber() {
        sign = text.takeMinus() ? -1 : 1;
        text.skipSpaces();
        whole = text.peek() == '.' ? 0 : text.unsigned();
        fraction = text.take('.') ? text.fraction() : 0;
    }

    private void add(String unit) {
        switch (unit) {
            case "us", "usec", "usecs", "microsecond", "microseconds" -> addMicros(1);
            case "ms", "msec", "msecs", "millisecond", "milliseconds" -> addMicros(1000);
            case "s", "sec", "secs", "second", "seconds" -> addMicros(MICROS_PER_SECOND);
            case "m", "min", "mins", "minute", "minutes" -> addMicros(MICROS_PER_MINUTE);
            case "h", "hr", "hrs", "hour", "hours" -> addMicros(MICROS_PER_HOUR);
            case "d", "day", "days" -> addDays(1);
            case "w", "week", "weeks" -> addDays(7);
            case "mon", "mons", "month", "months" -> addMonths(1);
            case "quarter", "quarters" -> addMonths(3);
            case "y", "yr", "yrs", "year", "years" -> addMonths(12);
            case "decade", "decades" -> addMonths(120);
            case "century", "centuries" -> addMonths(1_200);
            case "millennium", "millennia", "millenniums" -> addMonths(12_000);
            default -> throw text.malformed();
        }
    }

    private void addMicros(long unit) {
        micros = Math.addExact(micros, Math.multiplyExact(sign * whole, unit));
        micros = Math.addExact(micros, sign * (long) Math.rint(fraction * (double) unit));
    }

    private void addDays(int unit) {
        days = Math.addExact(days, Math.multiplyExact(sign * whole, unit));
        addFractionalDays(fraction * unit);
    }

    private void addMonths(int unit) {
        months = Math.addExact(months, Math.multiplyExact(sign * whole, unit));
        if (unit == 1) {
            addFractionalDays(fraction * Interval.DAYS_PER_MONTH);
        } else {
            months += sign * (long) Math.rint(fraction * unit);
        }
    }

    private void addFractionalDays(double amount) {
        days += sign * (long) amount;
        micros = Math.addExact(micros, sign * (long) Math.rint(amount % 1 * (double) MICROS_PER_DAY));
    }
}
