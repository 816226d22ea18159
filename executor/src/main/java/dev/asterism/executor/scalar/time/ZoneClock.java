package dev.asterism.executor.scalar.time;

import static dev.asterism.storage.text.TimeValues.MICROS_PER_DAY;
import static dev.asterism.storage.text.TimeValues.MICROS_PER_SECOND;

import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.vector.Values;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * Converts between instants and a zone's local times. It remembers the periods between the zone's transitions that it
 * has met, so most conversions are a lookup and an addition. For one thread.
 */
public final class ZoneClock {
    private static final int SLOTS = 256;
    /** A slot serves about 25 days. */
    private static final int SLOT_SHIFT = 41;

    /** The instants from {@code start} up to {@code end}, which share one offset. */
    private record Period(long start, long end, long offset) {
        boolean holds(long instant) {
            return instant >= start && instant < end;
        }
    }

    private final ZoneId zone;
    private final @Nullable Period[] periods = new Period[2 * SLOTS];

    public ZoneClock(ZoneId zone) {
        this.zone = zone;
    }

    /** Microseconds east of Greenwich. */
    public long offset(long instant) {
        return period(instant).offset;
    }

    public long toLocal(long instant) {
        return TimeValues.isInfinite(instant) ? instant : TimeValues.checkTimestamp(instant + offset(instant));
    }

    /** As {@link TimeValues#toInstant}, which decides the times near a transition. */
    public long toInstant(long local) {
        if (TimeValues.isInfinite(local)) {
            return local;
        }
        Period period = period(local);
        boolean farFromTransitions = period.holds(local - MICROS_PER_DAY) && period.holds(local + MICROS_PER_DAY);
        return TimeValues.checkTimestamp(
                farFromTransitions ? local - period.offset : TimeValues.toInstant(local, zone));
    }

    private Period period(long instant) {
        // Two entries to a slot keep both sides of a transition.
        int slot = 2 * (int) ((instant >> SLOT_SHIFT) & (SLOTS - 1));
        for (int i = slot; i < slot + 2; i++) {
            Period known = periods[i];
            if (known != null && known.holds(instant)) {
                return known;
            }
        }
        Period found = lookUp(Values.instant(instant));
        periods[slot + 1] = periods[slot];
        periods[slot] = found;
        return found;
    }

    private Period lookUp(Instant instant) {
        ZoneRules rules = zone.getRules();
        ZoneOffsetTransition previous = rules.previousTransition(instant.plusNanos(1));
        ZoneOffsetTransition next = rules.nextTransition(instant);
        return new Period(
                previous == null ? Long.MIN_VALUE : Values.micros(previous.getInstant()),
                next == null ? Long.MAX_VALUE : Values.micros(next.getInstant()),
                rules.getOffset(instant).getTotalSeconds() * MICROS_PER_SECOND);
    }
}
