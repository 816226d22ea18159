package dev.asterism.executor.scalar.time;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_HOUR;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_MINUTE;
import static dev.asterism.storage.type.Interval.DAYS_PER_MONTH;

import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Doubles;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.Interval;
import java.math.BigDecimal;

/** Arithmetic on intervals. Months, days and time stay apart, except that a fraction of one passes to the next. */
public final class Intervals {
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long SECONDS_PER_YEAR = 31_557_600;

    private Intervals() {}

    /** The time from one timestamp to another, in days of 24 hours. */
    public static Interval between(long end, long start) {
        long micros = TimeValues.requireFinite(end) - TimeValues.requireFinite(start);
        return new Interval(0, (int) (micros / MICROS_PER_DAY), micros % MICROS_PER_DAY);
    }

    public static Interval of(long count, TimeField unit) {
        if (unit.isShorterThanDay()) {
            return new Interval(0, 0, Math.multiplyExact(count, unit.micros()));
        }
        int units = Math.toIntExact(count);
        return unit.micros() > 0
                ? new Interval(0, Math.multiplyExact(units, (int) (unit.micros() / MICROS_PER_DAY)), 0)
                : new Interval(Math.multiplyExact(units, unit.months()), 0, 0);
    }

    public static Interval add(Interval left, Interval right) {
        return new Interval(
                Math.addExact(left.months(), right.months()),
                Math.addExact(left.days(), right.days()),
                Math.addExact(left.micros(), right.micros()));
    }

    public static Interval negate(Interval span) {
        return new Interval(
                Math.negateExact(span.months()), Math.negateExact(span.days()), Math.negateExact(span.micros()));
    }

    public static Interval multiply(Interval span, double factor) {
        return cascade(span.months() * factor, span.days() * factor, (double) span.micros() * factor);
    }

    public static Interval divide(Interval span, double divisor) {
        if (divisor == 0) {
            throw Integers.divisionByZero();
        }
        return cascade(span.months() / divisor, span.days() / divisor, (double) span.micros() / divisor);
    }

    /** Turns each 24 hours into a day. */
    public static Interval justifyHours(Interval span) {
        long days = span.days() + span.micros() / MICROS_PER_DAY;
        long micros = span.micros() % MICROS_PER_DAY;
        int borrowed = Long.signum(micros) == -Long.signum(days) ? Long.signum(days) : 0;
        return new Interval(span.months(), Math.toIntExact(days - borrowed), micros + borrowed * MICROS_PER_DAY);
    }

    /** Turns each 30 days into a month. */
    public static Interval justifyDays(Interval span) {
        long days = (long) span.months() * DAYS_PER_MONTH + span.days();
        return new Interval(Math.toIntExact(days / DAYS_PER_MONTH), (int) (days % DAYS_PER_MONTH), span.micros());
    }

    /** Does both, so that all three parts have one sign. */
    public static Interval justify(Interval span) {
        int borrowed = span.spanDays() < 0 && span.spanMicros() > 0 ? 1 : 0;
        long days = span.spanDays() + borrowed;
        return new Interval(
                Math.toIntExact(days / DAYS_PER_MONTH),
                (int) (days % DAYS_PER_MONTH),
                span.spanMicros() - borrowed * MICROS_PER_DAY);
    }

    public static BigDecimal extract(TimeField field, Interval span) {
        if (field == TimeField.EPOCH) {
            long days = (long) (span.months() % 12) * DAYS_PER_MONTH + span.days();
            long seconds = span.months() / 12 * SECONDS_PER_YEAR + days * SECONDS_PER_DAY;
            return BigDecimal.valueOf(seconds).add(BigDecimal.valueOf(span.micros(), field.scale()));
        }
        long unscaled = switch (field) {
            case MICROSECOND, MILLISECOND, SECOND -> span.micros() % MICROS_PER_MINUTE;
            case MINUTE -> span.micros() / MICROS_PER_MINUTE % 60;
            case HOUR -> span.micros() / MICROS_PER_HOUR;
            case DAY -> span.days();
            case MONTH -> span.months() % 12;
            case QUARTER -> span.months() % 12 / 3 + 1;
            default -> span.months() / field.months();
        };
        return BigDecimal.valueOf(unscaled, field.scale());
    }

    public static Interval truncate(TimeField unit, Interval span) {
        if (unit.isShorterThanDay()) {
            return new Interval(span.months(), span.days(), span.micros() - span.micros() % unit.micros());
        }
        return unit == TimeField.DAY
                ? new Interval(span.months(), span.days(), 0)
                : new Interval(span.months() - span.months() % unit.months(), 0, 0);
    }

    /** Cuts off what is finer than a field. Seconds are instead rounded to some digits, half away from zero. */
    public static Interval keepUpTo(TimeField last, int digits, Interval span) {
        if (last != TimeField.SECOND) {
            return truncate(last, span);
        }
        long unit = Decimals.powerOfTen(TimeField.SECOND.scale() - digits);
        long micros = Math.addExact(span.micros(), Long.signum(span.micros()) * (unit / 2));
        return new Interval(span.months(), span.days(), micros - micros % unit);
    }

    /** Rounding to millionths keeps a third of a month from becoming 9 days and 23:59:59.999999. */
    private static Interval cascade(double months, double days, double micros) {
        double extraDays = roundToMillionths(months % 1 * DAYS_PER_MONTH);
        double seconds = roundToMillionths((days % 1 + extraDays % 1) * (double) SECONDS_PER_DAY);
        long wholeDays =
                Doubles.toLong(days - days % 1) + (long) extraDays + (long) (seconds / (double) SECONDS_PER_DAY);
        return new Interval(
                Math.toIntExact(Doubles.toLong(months - months % 1)),
                Math.toIntExact(wholeDays),
                Doubles.toLong(Math.rint(micros + seconds % (double) SECONDS_PER_DAY * 1e6)));
    }

    private static double roundToMillionths(double value) {
        return Math.rint(value * 1e6) / 1e6;
    }
}
