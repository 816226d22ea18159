package dev.asterism.planner.estimate;

import dev.asterism.storage.vector.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A guess at the values of a column or an expression. Bounds are on a line of numbers, and NaN when unknown.
 *
 * @param distinct how many different values the rows have
 * @param domain how many values they are drawn from; conditions on other columns thin the rows, but leave this
 * @param sourceDistinct how many different values there were at the source, before any condition
 * @param source the table whose column this is
 */
public record ValueProfile(
        double distinct,
        double domain,
        double nullFraction,
        double minimum,
        double maximum,
        double sourceDistinct,
        Source source) {
    /** One scan of a table, or one step that makes new rows. It is equal only to itself. */
    static final class Source {
        private final double rows;

        Source(double rows) {
            this.rows = rows;
        }

        double rows() {
            return rows;
        }
    }

    static ValueProfile unbounded(double distinct, double rows) {
        double count = Math.max(1, distinct);
        return new ValueProfile(count, count, 0, Double.NaN, Double.NaN, count, new Source(rows));
    }

    /** These values as a column of newly made rows. */
    ValueProfile from(Source other) {
        return new ValueProfile(distinct, domain, nullFraction, minimum, maximum, distinct, other);
    }

    ValueProfile withoutBounds() {
        return new ValueProfile(distinct, domain, nullFraction, Double.NaN, Double.NaN, sourceDistinct, source);
    }

    /** The same values in fewer rows, picked without regard to them. */
    ValueProfile thinned(double rows, double fraction) {
        return fraction >= 1 ? this : atMost(distinct * (1 - Math.pow(1 - fraction, Math.max(1, rows / distinct))));
    }

    ValueProfile atMost(double count) {
        return new ValueProfile(
                Math.max(1, Math.min(distinct, count)), domain, nullFraction, minimum, maximum, sourceDistinct, source);
    }

    /** What remains after a condition on this column that a fraction of its values satisfy. */
    ValueProfile narrowed(double fraction, double low, double high) {
        return new ValueProfile(
                Math.max(1, distinct * fraction), Math.max(1, domain * fraction), 0, low, high, sourceDistinct, source);
    }

    /** Where a boxed value lies on the line of numbers. Dates and timestamps share one, in days, on which infinity has no place. */
    static double position(@Nullable Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        } else if (Values.isInfinite(value)) {
            return Double.NaN;
        } else if (value instanceof LocalDate date) {
            return (double) date.toEpochDay();
        } else if (value instanceof LocalDateTime time) {
            return position(time.toInstant(ZoneOffset.UTC));
        } else if (value instanceof Instant instant) {
            return (double) instant.getEpochSecond() / TimeUnit.DAYS.toSeconds(1);
        }
        return Double.NaN;
    }
}
