package dev.asterism.storage.commit;

import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.extent.Extent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;

/**
 * The published versions that somebody still reads, and the files that they need. A file is removed once a durable
 * manifest has dropped it, no version from its lifetime is pinned, and no named snapshot or rollup holds it.
 */
public final class Versions {
    private final LongAdder pins = new LongAdder();
    private volatile Version current;
    private final NavigableSet<Long> pinned = new TreeSet<>();
    /** Each file that the manifest or the log names, with the first version whose readers may use it. */
    private final Map<Extent, Long> named = new HashMap<>();

    /** What later versions no longer use, by the number of the first of them. */
    private final NavigableMap<Long, List<Dropped>> dropped = new TreeMap<>();

    /** How many named snapshots and rollups hold each file. */
    private final Map<Extent, Integer> holds = new HashMap<>();

    /** How many of those holds are by rollups, which read the file in this process. */
    private final Map<Extent, Integer> borrowed = new HashMap<>();

    /** The files that nothing but such a hold needs. */
    private final Set<Extent> onlyHeld;

    /** Something that versions from {@code from} on may use, and the way to let go of it. */
    private record Dropped(long from, Runnable release) {}

    Versions(Version first, Collection<Extent> files, Set<Extent> withSnapshots) {
        onlyHeld = new HashSet<>(withSnapshots);
        files.forEach(onlyHeld::remove);
        current = first;
        pinned.add(first.number());
        add(files, first.number());
    }

    /** Pins the current version, without a lock. */
    public Version pin() {
        Version version = current;
        while (!version.tryPin()) {
            version = current;
        }
        pins.increment();
        return version;
    }

    /** How many pins have not been given up. */
    public long pinCount() {
        return pins.sum();
    }

    public void unpin(Version version) {
        pins.decrement();
        dropPin(version);
    }

    private void dropPin(Version version) {
        if (version.unpin()) {
            synchronized (this) {
                pinned.remove(version.number());
            }
            releaseUnread(version.number());
        }
    }

    Version current() {
        return current;
    }

    void publish(Version version) {
        Version old;
        synchronized (this) {
            old = current;
            pinned.add(version.number());
            current = version;
        }
        Cleanup.attempt(() -> dropPin(old));
    }

    synchronized void add(Collection<Extent> files, long from) {
        files.forEach(file -> named.put(file, from));
    }

    synchronized void remove(Collection<Extent> files) {
        files.forEach(named::remove);
    }

    /** Whether a checkpoint would let a file go. */
    public synchronized boolean hasUnusedFiles() {
        return named.size() > current.state().files().size();
    }

    /** Notes that a durable manifest names only the files of this version, which is published. */
    void keepOnly(Version version) {
        Set<Extent> kept = version.state().files();
        synchronized (this) {
            named.forEach((file, from) -> {
                if (!kept.contains(file)) {
                    drop(from, version.number(), () -> retire(file));
                }
            });
            named.keySet().retainAll(kept);
        }
    }

    /** Plans to release something once no version from {@code from}, up to but without {@code until}, is pinned. */
    synchronized void drop(long from, long until, Runnable release) {
        dropped.computeIfAbsent(until, number -> new ArrayList<>()).add(new Dropped(from, release));
    }

    /** Keeps files for a named snapshot, which must be pinned meanwhile. */
    synchronized void hold(Collection<Extent> files) {
        files.forEach(file -> holds.merge(file, 1, Integer::sum));
    }

    void release(Collection<Extent> files) {
        List<Extent> unneeded = new ArrayList<>();
        synchronized (this) {
            for (Extent file : files) {
                if (holds.computeIfPresent(file, (held, count) -> count == 1 ? null : count - 1) == null
                        && onlyHeld.remove(file)) {
                    unneeded.add(file);
                }
            }
        }
        unneeded.forEach(Extent::delete);
    }

    /** Keeps files, which cannot go meanwhile, open for a rollup. */
    public synchronized void borrow(Collection<Extent> files) {
        hold(files);
        files.forEach(file -> borrowed.merge(file, 1, Integer::sum));
    }

    public void giveBack(Collection<Extent> files) {
        synchronized (this) {
            files.forEach(file -> borrowed.computeIfPresent(file, (same, count) -> count == 1 ? null : count - 1));
        }
        release(files);
    }

    /** Has borrowed files, which no version names, removed when they are given back. */
    public synchronized void adopt(Collection<Extent> files) {
        onlyHeld.addAll(files);
    }

    /** Lets go of a file that no version of this process reads any more. */
    private void retire(Extent file) {
        boolean held;
        synchronized (this) {
            held = holds.containsKey(file);
            if (held) {
                onlyHeld.add(file);
            }
            if (borrowed.containsKey(file)) {
                return;
            }
        }
        if (held) {
            file.close();
        } else {
            file.delete();
        }
    }

    /** Releases what nobody reads, of all that the versions after this one have dropped. */
    void releaseUnread(long after) {
        List<Dropped> unread = new ArrayList<>();
        synchronized (this) {
            Iterator<Map.Entry<Long, List<Dropped>>> entries =
                    dropped.tailMap(after, false).entrySet().iterator();
            while (entries.hasNext()) {
                Map.Entry<Long, List<Dropped>> entry = entries.next();
                Long reader = pinned.lower(entry.getKey());
                entry.getValue().removeIf(each -> (reader == null || reader < each.from()) && unread.add(each));
                if (entry.getValue().isEmpty()) {
                    entries.remove();
                }
            }
        }
        unread.forEach(each -> Cleanup.attempt(each.release()));
    }

    /** Gives up every file's cached blocks, and releases what was dropped whatever is pinned. */
    synchronized void close() {
        named.keySet().forEach(Extent::close);
        borrowed.clear();
        onlyHeld.forEach(Extent::close);
        dropped.values().forEach(some -> some.forEach(each -> Cleanup.attempt(each.release())));
        dropped.clear();
    }
}
