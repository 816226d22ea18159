package dev.asterism.executor.memory;

/** The part of a shared reservation that one structure holds, so that it can be given back alone. For one thread. */
public final class Allowance implements AutoCloseable {
    private final Reservation reservation;
    private long held;

    public Allowance(Reservation reservation) {
        this.reservation = reservation;
    }

    /** Reserves more, or fails the query with {@code 53200}. Call it before allocating. */
    public void grow(long bytes) {
        reservation.grow(bytes);
        held += bytes;
    }

    public boolean tryGrow(long bytes) {
        boolean granted = reservation.tryGrow(bytes);
        held += granted ? bytes : 0;
        return granted;
    }

    public long held() {
        return held;
    }

    public void shrink(long bytes) {
        reservation.shrink(bytes);
        held -= bytes;
    }

    /** Gives everything back. The allowance may be used again. */
    @Override
    public void close() {
        shrink(held);
    }
}
