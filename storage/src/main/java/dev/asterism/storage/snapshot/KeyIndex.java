package dev.asterism.storage.snapshot;

import dev.asterism.storage.vector.FlatVector;
import java.util.List;

/** Finds a table's rows by key, in one snapshot. Threads may share it. */
public interface KeyIndex {
    /**
     * Reports each row that is not deleted and equals one of the probes, in the order of the probes. A probe with a NULL
     * matches nothing.
     *
     * @param probes a vector for each column of the key, or of a prefix of it, in that column's layout and scale
     */
    void find(List<FlatVector> probes, Matches matches);

    /** A cursor for one thread, which can stop in the middle of a key that many rows have. */
    KeyCursor cursor();

    /** Receives the rows that were found. */
    interface Matches {
        void accept(int probe, long rowId);
    }
}
