package dev.asterism.engine.session;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that a committed write gave. They count against the memory budget, if it has room, until they are read. */
final class HeldRows implements BatchReader {
    private final Iterator<Batch> batches;
    private final Reservation memory;

    HeldRows(List<Batch> batches, MemoryBudget budget) {
        this.batches = batches.iterator();
        this.memory = new Reservation(budget, "result of RETURNING");
        // The write cannot be undone any more, so a full budget must not fail it.
        memory.tryGrow(batches.stream().mapToLong(Batch::retainedBytes).sum());
    }

    @Override
    public @Nullable Batch next() {
        return batches.hasNext() ? batches.next() : null;
    }

    @Override
    public void close() {
        memory.close();
    }
}
