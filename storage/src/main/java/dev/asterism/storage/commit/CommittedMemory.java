package dev.asterism.storage.commit;

import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Counts against the budget what the committed versions keep on the heap: tails and delete markers. A tail that was sealed
 * counts until its last reader is gone. Changed under the commit lock.
 */
public final class CommittedMemory {
    private final MemoryPool pool;
    private final Versions versions;
    private final Map<Long, CountedTail> tails = new HashMap<>();
    private DatabaseState counted = DatabaseState.nothing();
    private volatile long tailBytes;
    private long markerBytes;

    /** A tail of the latest version, and the first version that had it. */
    private record CountedTail(long since, long bytes) {}

    CommittedMemory(MemoryPool pool, Versions versions) {
        this.pool = pool;
        this.versions = versions;
    }

    /** What the tails of the latest version take. */
    public long tailBytes() {
        return tailBytes;
    }

    /** Counts a version in place of the one before it. */
    void advance(Version version) {
        DatabaseState before = counted;
        DatabaseState after = version.state();
        Set<Long> replaced = after.changedSince(before);
        counted = after;
        for (long tableId : replaced) {
            TableState successor = after.find(tableId);
            for (Part part : before.table(tableId).parts().all()) {
                countMarkers(-part.deleted().retainedBytes());
                if (part.isTail() && (successor == null || successor.parts().find(part.id()) == null)) {
                    dropTail(part.id(), version.number());
                }
            }
        }
        for (TableState table : after.newSince(before)) {
            for (Part part : table.parts().all()) {
                countMarkers(part.deleted().retainedBytes());
                if (part.rows() instanceof TailRows rows) {
                    countTail(rows.id(), table.heapBytes(rows), version.number());
                }
            }
        }
    }

    private void countMarkers(long bytes) {
        if (bytes != 0) {
            markerBytes += bytes;
            pool.changeCommitted(bytes);
        }
    }

    private void countTail(long id, long bytes, long versionNumber) {
        CountedTail known = tails.getOrDefault(id, new CountedTail(versionNumber, 0));
        tails.put(id, new CountedTail(known.since(), bytes));
        setTailBytes(tailBytes + bytes - known.bytes());
        pool.changeCommitted(bytes - known.bytes());
    }

    private void dropTail(long id, long versionNumber) {
        CountedTail tail = tails.remove(id);
        if (tail != null) {
            setTailBytes(tailBytes - tail.bytes());
            versions.drop(tail.since(), versionNumber, () -> pool.changeCommitted(-tail.bytes()));
        }
    }

    private void setTailBytes(long bytes) {
        tailBytes = bytes;
    }

    void close() {
        pool.changeCommitted(-tailBytes - markerBytes);
        setTailBytes(0);
        markerBytes = 0;
    }
}
