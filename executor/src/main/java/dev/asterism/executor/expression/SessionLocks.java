package dev.asterism.executor.expression;

import java.util.List;

/** A session's advisory locks, which mean only what programs agree that they mean. Any thread of a run may call it. */
public interface SessionLocks {
    /** One number or a pair of them names a lock. A shared lock keeps out only an exclusive one. */
    record Lock(List<Long> key, boolean shared) {}

    /**
     * Takes a lock, until it is released or until the transaction ends.
     *
     * @return false if another session holds it and the caller would not wait
     */
    boolean take(Lock lock, boolean forTransaction, boolean wait);

    /** Undoes one taking that was not for a transaction, and tells whether there was one. */
    boolean release(Lock lock);

    /** Releases all that was not taken for a transaction. */
    void releaseAll();
}
