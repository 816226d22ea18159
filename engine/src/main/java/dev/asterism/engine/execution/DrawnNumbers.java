package dev.asterism.engine.execution;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The numbers that one session last took from sequences, for {@code currval} and {@code lastval}. Threads may share it. */
final class DrawnNumbers {
    private final Map<Long, Long> bySequence = new HashMap<>();
    private long lastSequence;
    private long moves;

    synchronized void drew(long sequenceId, long number) {
        bySequence.put(sequenceId, number);
        lastSequence = sequenceId;
    }

    /** The session called a function that moved a sequence. */
    synchronized void moved() {
        moves++;
    }

    synchronized long moves() {
        return moves;
    }

    synchronized void set(long sequenceId, long number) {
        bySequence.put(sequenceId, number);
    }

    synchronized Optional<Long> current(long sequenceId) {
        return Optional.ofNullable(bySequence.get(sequenceId));
    }

    synchronized Optional<Long> last() {
        return current(lastSequence);
    }

    synchronized void forget() {
        bySequence.clear();
    }
}
