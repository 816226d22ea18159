package dev.asterism.executor.hash;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import org.jspecify.annotations.Nullable;

/**
 * Room for the long values of many tables' keys. Once there is much text it is cut from arrays that each fill a region of
 * the heap, because G1 never moves those, and would copy smaller ones in every collection. Threads may share it.
 */
public final class TextPages {
    /** There are at most 2,048 regions, whose size is a power of two. An array has a header. */
    private static final int PAGE_BYTES = (int) Math.max(
                    1 << 20,
                    Math.min(32 << 20, Long.highestOneBit(Runtime.getRuntime().maxMemory() / 1024 - 1)))
            - 64;

    private static final long BYTES_BEFORE_PAGES = 4L * PAGE_BYTES;

    /** Part of an array, which is one table's to fill. */
    @SuppressWarnings("ArrayRecordComponent")
    record Room(byte[] page, int from) {}

    /** Covers what has not been given out. The tables reserve their own room. */
    private final Allowance memory;

    private byte[] page = {};
    private int used;
    private long given;

    public TextPages(Reservation reservation) {
        memory = new Allowance(reservation);
    }

    /** Room on some pages, or else an array of its own. */
    static Room take(@Nullable TextPages pages, int length) {
        return pages == null ? new Room(new byte[length], 0) : pages.take(length);
    }

    private synchronized Room take(int length) {
        given += length;
        if (given < BYTES_BEFORE_PAGES || length > PAGE_BYTES / 8) {
            return new Room(new byte[length], 0);
        }
        if (length > page.length - used) {
            memory.grow(PAGE_BYTES);
            page = new byte[PAGE_BYTES];
            used = 0;
        }
        memory.shrink(length);
        used += length;
        return new Room(page, used - length);
    }
}
