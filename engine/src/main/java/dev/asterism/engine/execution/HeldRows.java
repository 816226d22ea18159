package dev.asterism.engine.execution;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.pipeline.ParkableRows;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** The rows that a write gave, kept until they are read: in memory, or on disk if they are many. */
public final class HeldRows implements ParkableRows {
    private static final String OWNER = "result of RETURNING";

    private final MemoryBudget budget;
    private final TempFile file;
    private volatile Reservation memory;
    private RowStore rows;
    private int nextChunk;

    public HeldRows(MemoryBudget budget) {
        this.budget = budget;
        file = budget.newTempFile();
        memory = new Reservation(budget, OWNER);
        rows = new RowStore(file, memory);
    }

    /** Takes all the rows of a reader, closes it, and returns how many they were. */
    public long addAll(BatchReader reader) {
        long before = rows.rowCount();
        try (reader) {
            for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                rows.append(batch);
            }
        }
        return rows.rowCount() - before;
    }

    /** Drops the rows of an attempt that was not committed. */
    public void clear() {
        rows.close();
        memory = new Reservation(budget, OWNER);
        rows = new RowStore(file, memory);
    }

    @Override
    public @Nullable Batch step() {
        return nextChunk < rows.chunkCount() ? rows.read(nextChunk++) : null;
    }

    @Override
    public boolean park(Shelf shelf) {
        return true;
    }

    @Override
    public long heldBytes() {
        return memory.held();
    }

    @Override
    public void close() {
        rows.close();
        file.close();
    }
}
