package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How far one sequence has come. It lies outside transactions, so that writers never wait for each other.
 *
 * <p>The log may hold a position ahead of the true one. The numbers up to there are <i>covered</i>: they can be given
 * out with no write, since a crash only skips them.
 */
public final class SequenceCounter {
    private static final int LEAST_COVER = 32;
    private static final int MOST_COVER = 1 << 16;

    private Position position;

    /** How many numbers it has given since the store opened. */
    private long drawn;

    private @Nullable Cover cover;

    /** The last number given; or if it is not {@code called}, the next to give. */
    public record Position(long value, boolean called) {}

    /** A position for the log, which the counter reaches once it has given {@code drawn} numbers of this definition. */
    public record Cover(SequenceDefinition definition, long drawn, Position position) {}

    SequenceCounter(Position position) {
        this.position = position;
    }

    public synchronized Position position() {
        return position;
    }

    /** Takes numbers whether or not they are covered. */
    public synchronized long[] draw(NamedObject sequence, int count) {
        SequenceDefinition definition = sequence.as(SequenceDefinition.class);
        if (cover != null && !cover.definition().equals(definition)) {
            cover = null;
        }
        long[] numbers = new long[count];
        long value = position.value();
        boolean called = position.called();
        for (int i = 0; i < count; i++) {
            if (called && stepsLeft(definition, value) != 0) {
                value += definition.increment();
            } else if (called && definition.cycles()) {
                value = definition.increment() > 0 ? definition.minimum() : definition.maximum();
            } else if (called) {
                throw exhausted(sequence, definition);
            }
            numbers[i] = value;
            called = true;
        }
        position = new Position(value, called);
        drawn += count;
        return numbers;
    }

    /** Takes a number if it is covered. */
    public synchronized OptionalLong drawCovered(NamedObject sequence) {
        return cover != null && drawn < cover.drawn() && cover.definition().equals(sequence.definition())
                ? OptionalLong.of(draw(sequence, 1)[0])
                : OptionalLong.empty();
    }

    /** What to log next. A busy sequence looks further ahead, and so syncs rarely. */
    public synchronized Cover nextCover(SequenceDefinition definition) {
        long ahead = Math.max(LEAST_COVER, Math.min(MOST_COVER, drawn / 4));
        return new Cover(definition, drawn + ahead, advanced(definition, position, ahead));
    }

    /** Starts to rely on a position, once it is synced. */
    public synchronized void rely(Cover synced) {
        cover = synced;
    }

    public synchronized void set(Position changed) {
        position = changed;
        cover = null;
    }

    /** A position that is behind no number which has been given or is covered. */
    public synchronized Position toLog() {
        return cover != null && drawn < cover.drawn() ? cover.position() : position;
    }

    /** Gives up the cover, so that the true position can be stored and nothing is skipped. */
    synchronized Position settle() {
        cover = null;
        return position;
    }

    /** The position after so many more numbers, or else the last one. */
    static Position advanced(SequenceDefinition definition, Position from, long count) {
        if (count == 0) {
            return from;
        }
        long steps = from.called() ? count : count - 1;
        long left = stepsLeft(definition, from.value());
        return new Position(
                from.value() + definition.increment() * (Long.compareUnsigned(steps, left) < 0 ? steps : left), true);
    }

    /** Unsigned, since a range may hold more numbers than a signed value counts. */
    private static long stepsLeft(SequenceDefinition definition, long value) {
        long increment = definition.increment();
        if (increment > 0) {
            return value >= definition.maximum() ? 0 : Long.divideUnsigned(definition.maximum() - value, increment);
        }
        return value <= definition.minimum() ? 0 : Long.divideUnsigned(value - definition.minimum(), -increment);
    }

    private static AsterismException exhausted(NamedObject sequence, SequenceDefinition definition) {
        boolean ascends = definition.increment() > 0;
        return new AsterismException(
                SqlState.IDENTITY_EXHAUSTED,
                "%s has reached its %s value, %d"
                        .formatted(
                                sequence.describe(),
                                ascends ? "maximum" : "minimum",
                                ascends ? definition.maximum() : definition.minimum()));
    }
}
