package dev.asterism.storage.type;

import java.io.Serializable;

/** A span of time in three parts, since months and days differ in length. */
public record Interval(int months, int days, long micros) implements Serializable {
    public static final long MICROS_PER_DAY = 86_400_000_000L;
    public static final int DAYS_PER_MONTH = 30;

    /** Reads the two halves of the {@link Layout#WIDE} layout. */
    public static Interval of(long high, long low) {
        return new Interval((int) (high >> 32), (int) high, low);
    }

    /** The high half of the {@link Layout#WIDE} layout. */
    public long high() {
        return ((long) months << 32) | (days & 0xFFFF_FFFFL);
    }

    /** Whole days, at 30 to a month. Intervals compare by this, then by {@link #spanMicros}. */
    public long spanDays() {
        return (long) months * DAYS_PER_MONTH + days + Math.floorDiv(micros, MICROS_PER_DAY);
    }

    /** What is left after {@link #spanDays}: not negative, and less than a day. */
    public long spanMicros() {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }

    /** Orders intervals by the time that they span, so different ones may be equal. */
    public int compareSpan(Interval other) {
        int order = Long.compare(spanDays(), other.spanDays());
        return order != 0 ? order : Long.compare(spanMicros(), other.spanMicros());
    }
}
