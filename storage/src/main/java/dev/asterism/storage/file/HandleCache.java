package dev.asterism.storage.file;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the handles that open files take from the operating system. When there are too many, a clock sweep takes them
 * from the files that were not used since it last passed. Threads may share it, and so may stores.
 */
public final class HandleCache {
    /** Leaves room for sockets and jars under 256, the lowest limit that systems set by default. */
    private static final int DEFAULT_CAPACITY = 96;

    private final int capacity;
    private final Map<OpenFile, Integer> clock = new LinkedHashMap<>();
    private int handles;

    public HandleCache() {
        this(DEFAULT_CAPACITY);
    }

    public HandleCache(int capacity) {
        this.capacity = capacity;
    }

    synchronized void add(OpenFile file, int count) {
        clock.put(file, count);
        handles += count;
    }

    synchronized void remove(OpenFile file) {
        handles -= Objects.requireNonNullElse(clock.remove(file), 0);
    }

    synchronized List<OpenFile> files() {
        return List.copyOf(clock.keySet());
    }

    void makeRoom(int wanted) {
        trimTo(capacity - wanted);
    }

    /** Files that are in use keep their handles, so more may be left. */
    void trimTo(int most) {
        for (int visits = 2 * size(); visits > 0; visits--) {
            OpenFile file = nextIfAbove(most);
            if (file == null) {
                return;
            }
            // Outside this object's lock, since it may sync.
            file.closeIfIdle();
        }
    }

    private synchronized int size() {
        return clock.size();
    }

    private synchronized @Nullable OpenFile nextIfAbove(int most) {
        if (handles <= most || clock.isEmpty()) {
            return null;
        }
        OpenFile oldest = clock.keySet().iterator().next();
        int count = Objects.requireNonNull(clock.get(oldest));
        remove(oldest);
        add(oldest, count);
        return oldest;
    }
}
