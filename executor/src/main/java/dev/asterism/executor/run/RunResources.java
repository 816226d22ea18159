package dev.asterism.executor.run;

import dev.asterism.executor.memory.BatchMemory;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one run holds, to be let go together at its end however that comes. Threads may share it. */
final class RunResources implements AutoCloseable {
    private static final int FIRST_SWEEP = 64;

    private final MemoryBudget memory;
    private @Nullable TempFile tempFile;
    private final List<Reservation> reservations = new ArrayList<>();
    private final List<BatchReader> readers = new ArrayList<>(2);
    private final Map<Object, Object> shared = new ConcurrentHashMap<>();
    private final BatchMemory text = new BatchMemory(() -> reserveForBatches("text that functions make"));
    private int sweepAt = FIRST_SWEEP;
    private volatile boolean closed;

    RunResources(MemoryBudget memory) {
        this.memory = memory;
    }

    Reservation reserve(String owner) {
        return reserve(memory, owner);
    }

    Reservation reserveForBatches(String owner) {
        return reserve(memory.forBatches(), owner);
    }

    BatchMemory text() {
        return text;
    }

    private synchronized Reservation reserve(MemoryBudget budget, String owner) {
        // A recursive query opens its step again for every round.
        if (reservations.size() == sweepAt) {
            reservations.removeIf(Reservation::isClosed);
            sweepAt = Math.max(FIRST_SWEEP, 2 * reservations.size());
        }
        Reservation reservation = new Reservation(budget, owner);
        reservations.add(reservation);
        return reservation;
    }

    /** Has a reader closed with the run. */
    synchronized void adopt(BatchReader reader) {
        readers.add(reader);
    }

    /** The same reader, which is closed with the run if its owner has not closed it. */
    BatchReader track(BatchReader reader) {
        adopt(reader);
        return new BatchReader() {
            @Override
            public @Nullable Batch next() {
                return reader.next();
            }

            @Override
            public void close() {
                if (forget(reader)) {
                    reader.close();
                }
            }
        };
    }

    private synchronized boolean forget(BatchReader reader) {
        int place = readers.lastIndexOf(reader);
        if (place >= 0) {
            readers.remove(place);
        }
        return place >= 0;
    }

    private synchronized @Nullable BatchReader takeLastReader() {
        return readers.isEmpty() ? null : readers.remove(readers.size() - 1);
    }

    <T> T shared(Object key, Class<T> type, Supplier<T> make) {
        Object value = shared.get(key);
        if (value == null) {
            value = make.get();
            shared.put(key, value);
        }
        return type.cast(value);
    }

    synchronized TempFile tempFile() {
        if (tempFile == null) {
            tempFile = memory.newTempFile();
        }
        return tempFile;
    }

    synchronized long heldBytes() {
        long bytes = 0;
        for (Reservation reservation : reservations) {
            bytes += reservation.held();
        }
        return bytes;
    }

    /** Parks every stream of the run, and returns whether none has a worker busy. */
    boolean park(Shelf shelf) {
        if (!parkStreams(shelf)) {
            return false;
        }
        // A worker that ended during the first pass may have woken a stream that was parked already.
        return parkStreams(shelf);
    }

    private boolean parkStreams(Shelf shelf) {
        List<BatchReader> open;
        synchronized (this) {
            open = List.copyOf(readers);
        }
        boolean quiet = true;
        for (BatchReader reader : open) {
            if (reader instanceof ParkableRows stream) {
                quiet &= stream.park(shelf);
            }
        }
        return quiet;
    }

    boolean isClosed() {
        return closed;
    }

    /** Readers go first, the outermost before those that it reads, so that no worker still uses the memory. */
    @Override
    public void close() {
        closed = true;
        for (BatchReader reader = takeLastReader(); reader != null; reader = takeLastReader()) {
            reader.close();
        }
        synchronized (this) {
            reservations.forEach(Reservation::close);
            reservations.clear();
            if (tempFile != null) {
                tempFile.close();
            }
        }
        shared.clear();
    }
}
