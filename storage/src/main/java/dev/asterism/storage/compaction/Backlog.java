package dev.asterism.storage.compaction;

import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.commit.CommittedMemory;
import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.journal.Journal;

/** Judges how much waits to be sealed: in the log, which a restart must replay, and in the tails, which take the heap. */
final class Backlog {
    /** The size of the log and the manifest's tails at which every tail is sealed. */
    private static final long DUE_JOURNAL_BYTES = 16 << 20;

    private static final long OVERDUE_JOURNAL_BYTES = 4 * DUE_JOURNAL_BYTES;
    private static final long LEAST_TAIL_BYTES = 1 << 20;
    private static final long MOST_TAIL_BYTES = 96 << 20;

    private final Journal journal;
    private final CommittedMemory memory;
    private final MemoryPool pool;

    Backlog(Committer committer, MemoryPool pool) {
        this.journal = committer.journal();
        this.memory = committer.memory();
        this.pool = pool;
    }

    /** Whether every tail should be sealed now. */
    boolean isDue() {
        return journal.backlogBytes() >= DUE_JOURNAL_BYTES || memory.tailBytes() >= tailLimit() * 2 / 3;
    }

    /** Whether no more rows may be committed until the tails are sealed. */
    boolean isOverdue() {
        return journal.backlogBytes() >= OVERDUE_JOURNAL_BYTES || memory.tailBytes() >= tailLimit();
    }

    /** Three eighths of the budget, less what other databases and the readers of sealed tails hold. */
    private long tailLimit() {
        long left = pool.capacity() / 8 * 3 - (pool.committed() - memory.tailBytes());
        return Math.max(LEAST_TAIL_BYTES, Math.min(MOST_TAIL_BYTES, left));
    }
}
