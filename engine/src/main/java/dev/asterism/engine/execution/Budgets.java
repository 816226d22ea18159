package dev.asterism.engine.execution;

import dev.asterism.engine.result.IdleResults;
import dev.asterism.engine.result.UninterruptedShelf;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.executor.spill.DiskShelf;
import dev.asterism.storage.cache.MemoryPool;

/** The memory and the temporary space of one database, from which each statement gets its own. */
public final class Budgets {

    private final MemoryBudget memory;
    private final MemoryBudget shared;
    private final TempSpace temp;
    private final IdleResults idleResults;
    private final Shelf shelf;

    /** No statement gets more than {@code ceiling}. One that asks for more than the pool has displaces the cache. */
    public Budgets(MemoryPool pool, IdleResults idleResults, long ceiling, TempSpace temp) {
        this.idleResults = idleResults;
        this.shelf = new UninterruptedShelf(new DiskShelf(temp));
        this.memory = new MemoryBudget(pool, ceiling, idleResults);
        this.shared = memory.child(pool.capacity(), temp, false);
        this.temp = temp;
    }

    /** A new budget, of the size that a session allows a statement. */
    public MemoryBudget forStatement(Settings settings) {
        return memory.child(settings.get(Setting.MEMORY_LIMIT), temp, settings.get(Setting.FORCE_SPILL));
    }

    /** A new budget for work that no statement waits for. It spills early, and leaves the rest to them. */
    public MemoryBudget forBackground() {
        return memory.child(shared.limit() / 4, temp, false);
    }

    /** For open transactions and the trees of statements that are being planned, to which no session's limit applies. */
    public MemoryBudget shared() {
        return shared;
    }

    /** What this database's statements, results and transactions have reserved. */
    public long reservedBytes() {
        return memory.used();
    }

    /** Those of every database in the same pool. */
    public IdleResults idleResults() {
        return idleResults;
    }

    public Shelf shelf() {
        return shelf;
    }

    public TempSpace temp() {
        return temp;
    }
}
