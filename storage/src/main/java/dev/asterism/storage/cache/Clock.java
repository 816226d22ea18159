package dev.asterism.storage.cache;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.LongSupplier;

/** Keeps values within some room. When it is full, a sweep empties the slots that were not read since it last passed them. */
final class Clock {
    private final LongSupplier room;
    private final Set<Slot<?>> slots = new LinkedHashSet<>();
    private volatile long bytes;

    Clock(LongSupplier room) {
        this.room = room;
    }

    long bytes() {
        return bytes;
    }

    boolean hasRoomFor(long more) {
        return bytes + more <= room.getAsLong();
    }

    /** Fills a slot, if the value fits at all, and returns its value, which is another thread's if that came first. */
    synchronized <T> T put(Slot<T> slot, T value, long charge) {
        T held = slot.value;
        if (held != null) {
            return held;
        }
        if (charge <= room.getAsLong()) {
            makeRoom(charge);
            slots.add(slot);
            slot.value = value;
            slot.used = false;
            slot.bytes = charge;
            setBytes(bytes + charge);
        }
        return value;
    }

    synchronized void evict(Slot<?> slot) {
        if (slots.remove(slot)) {
            empty(slot);
        }
    }

    void trim() {
        if (!hasRoomFor(0)) {
            makeRoom(0);
        }
    }

    private synchronized void makeRoom(long needed) {
        int secondChances = slots.size();
        while (!hasRoomFor(needed) && !slots.isEmpty()) {
            Slot<?> oldest = slots.iterator().next();
            slots.remove(oldest);
            boolean stays = false;
            try {
                stays = oldest.used && secondChances-- > 0 && slots.add(oldest);
            } finally {
                oldest.used = false;
                if (!stays) {
                    empty(oldest);
                }
            }
        }
    }

    private void empty(Slot<?> slot) {
        slot.value = null;
        setBytes(bytes - slot.bytes);
        slot.emptied();
    }

    private void setBytes(long total) {
        bytes = total;
    }
}
