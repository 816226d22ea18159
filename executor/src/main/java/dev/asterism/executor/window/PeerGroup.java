package dev.asterism.executor.window;

/** The run of tied rows that a row of a {@link LargePartition} is in. It only moves forward. */
final class PeerGroup {
    private final StoredColumn.Cursor starts;

    long number = -1;
    long from;
    long to;

    PeerGroup(StoredColumn peerStarts) {
        starts = peerStarts.cursor();
    }

    void moveTo(long row) {
        while (row >= to) {
            from = to;
            to = starts.longAt(++number + 1);
        }
    }
}
