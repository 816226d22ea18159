package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The columns of candidates that have not been read, found by the candidates' arrivals. One thread changes it at a time. */
final class LateRows {
    /** What an unread batch takes, beside the numbers of its rows. */
    private static final int BYTES_PER_BATCH = 160;

    private static final int BYTES_PER_COLUMN = 48;

    private final Allowance memory;

    /** Batches whose rows arrived one after another, by the arrival of the first. */
    private NavigableMap<Long, Batch> batches = new TreeMap<>();

    LateRows(Reservation reservation) {
        memory = new Allowance(reservation);
    }

    void add(long firstArrival, Batch unread) {
        memory.grow(bytesOf(unread));
        batches.put(firstArrival, unread);
    }

    /** Takes over another thread's batches, which stay reserved. */
    void absorb(LateRows other) {
        batches.putAll(other.batches);
    }

    /** Forgets the batches that hold none of the given rows. */
    void keepOnly(LongVector arrivals) {
        NavigableMap<Long, Batch> kept = new TreeMap<>();
        for (int row = 0; row < arrivals.size(); row++) {
            Map.Entry<Long, Batch> entry = holding(arrivals.values()[row]);
            kept.put(entry.getKey(), entry.getValue());
        }
        batches = kept;
        memory.shrink(memory.held()
                - kept.values().stream().mapToLong(LateRows::bytesOf).sum());
    }

    /** The rows with some rising arrivals, still unread: one batch for each that holds any of them. */
    List<Batch> select(LongVector arrivals) {
        long[] values = arrivals.values();
        List<Batch> selected = new ArrayList<>();
        int[] rows = new int[arrivals.size()];
        for (int next = 0; next < arrivals.size(); ) {
            Map.Entry<Long, Batch> entry = holding(values[next]);
            long first = entry.getKey();
            int count = 0;
            while (next < arrivals.size()
                    && values[next] - first < entry.getValue().rowCount()) {
                rows[count++] = (int) (values[next++] - first);
            }
            selected.add(entry.getValue().select(rows, count));
        }
        return selected;
    }

    private Map.Entry<Long, Batch> holding(long arrival) {
        return Objects.requireNonNull(batches.floorEntry(arrival));
    }

    private static long bytesOf(Batch unread) {
        return BYTES_PER_BATCH
                + (long) BYTES_PER_COLUMN * unread.columnCount()
                + (long) Integer.BYTES * unread.rowCount();
    }
}
