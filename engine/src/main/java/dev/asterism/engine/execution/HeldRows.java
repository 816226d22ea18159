package dev.asterism.engine.execution;

import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.memory.TempFile;
import dev.asterism.executor.spill.RowStore;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BatchReader;
import org.jspecify.annotations.Nullable;

/** The rows that a write gave, kept until they are read: in memory, or on disk if they are many. */
public final class HeldRows implements BatchReader {
    private final MemoryBudget budget;
    private final TempFile file;
    private RowStore rows;
    private int nextChunk;

    public HeldRows(MemoryBudget budget) {
        this.budget = budget;
        file = budget.newTempFile();
        rows = newStore();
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
        rows = newStore();
    }

    @Override
    public @Nullable Batch next() {
        return nextChunk < rows.chunkCount() ? rows.read(nextChunk++) : null;
    }

    @Override
    public void close() {
        rows.close();
        file.close();
    }

    private RowStore newStore() {
        return new RowStore(file, new Reservation(budget, "result of RETURNING"));
    }
}
