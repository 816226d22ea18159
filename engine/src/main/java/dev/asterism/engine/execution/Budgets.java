package dev.asterism.engine.execution;

import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.storage.cache.MemoryPool;

/** The memory and the temporary space of one database, from which each statement gets its own. */
public final class Budgets {

    private final MemoryBudget memory;
    private final MemoryBudget shared;
    private final TempSpace temp;

    /** No statement gets more than {@code ceiling}. One that asks for more than the pool has displaces the cache. */
    public Budgets(MemoryPool pool, long ceiling, TempSpace temp) {

        this.memory = new MemoryBudget(pool, ceiling);
        this.shared = memory.child(pool.capacity(), temp, false);
        this.temp = temp;
    }

    /** A new budget, of the size that a session allows a statement. */
    public MemoryBudget forStatement(Settings settings) {
        return memory.child(settings.get(Setting.MEMORY_LIMIT), temp, settings.get(Setting.FORCE_SPILL));
    }

    /** For open transactions and the trees of statements that are being planned, to which no session's limit applies. */
    public MemoryBudget shared() {
        return shared;
    }

    /** What this database's statements, results and transactions have reserved. */
    public long reservedBytes() {
        return memory.used();
    }

    public TempSpace temp() {
        return temp;
    }
}
