package dev.asterism.server.session;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Bounds the heap that large requests take together, and the time for which a slow sender may hold its share. */
public final class RequestRoom {
    /** Up to this size a request is not counted, so that small queries and cancels never wait for uploads. */
    public static final int SMALL_BYTES = 32 << 10;

    /** How long a request may stall. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    public static final String BUSY = "The server is busy with other large requests; try again later";

    private static final int LARGEST_AT_ONCE = 4;
    private static final int LEAST_BYTES_PER_SECOND = 16 << 10;

    private final int maxBytes;
    private final Semaphore room;

    public RequestRoom(int maxBytes) {
        this.maxBytes = maxBytes;
        this.room = new Semaphore((int) Math.min(Integer.MAX_VALUE, (long) LARGEST_AT_ONCE * maxBytes), true);
    }

    /** The size of the largest request. */
    public int maxBytes() {
        return maxBytes;
    }

    /** Waits for room, and returns false if none came. */
    public boolean take(int bytes) {
        try {
            return room.tryAcquire(bytes, 2 * PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    public void giveBack(int bytes) {
        room.release(bytes);
    }

    /** Whether more should have arrived of a request that began at a {@link System#nanoTime}. */
    public static boolean isTooSlow(long began, int arrivedBytes) {
        return System.nanoTime() - began
                > PATIENCE.plusSeconds(arrivedBytes / LEAST_BYTES_PER_SECOND).toNanos();
    }
}
