package dev.asterism.executor.memory;

import dev.asterism.storage.error.AsterismException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reserves the large text that functions make for the batch that each thread is working on. Nobody can tell when a batch
 * is garbage, so whoever drives a pipeline releases its thread's share after each one. Threads may share it.
 */
public final class BatchMemory {
    /** Less than this is left to the part of the heap that is outside the budget. */
    private static final long LEAST_BYTES = 64 << 10;

    private final Supplier<Reservation> newReservation;
    private final Map<Thread, Long> held = new HashMap<>();
    private volatile @Nullable Reservation memory;

    public BatchMemory(Supplier<Reservation> newReservation) {
        this.newReservation = newReservation;
    }

    /** Reserves bytes until this thread's next {@link #release}; or gives the batch up, and fails with {@code 53200}. */
    public void reserve(long bytes) {
        if (bytes < LEAST_BYTES) {
            return;
        }
        synchronized (this) {
            Reservation reservation = Objects.requireNonNullElseGet(memory, newReservation);
            memory = reservation;
            try {
                reservation.grow(bytes);
            } catch (AsterismException noMemory) {
                release();
                throw noMemory;
            }
            held.merge(Thread.currentThread(), bytes, Long::sum);
        }
    }

    public void release() {
        Reservation reservation = memory;
        if (reservation != null) {
            synchronized (this) {
                reservation.shrink(Objects.requireNonNullElse(held.remove(Thread.currentThread()), 0L));
            }
        }
    }
}
