package dev.asterism.engine.execution;

import java.util.function.UnaryOperator;

/** A value of a session that {@code SET LOCAL} can change until its transaction ends. Threads may share it. */
final class Scoped<T> {
    private final Transactions transactions;
    private T lasting;
    private T local;
    private long localBlock = Transactions.NO_BLOCK;

    Scoped(T initial, Transactions transactions) {
        this.transactions = transactions;
        this.lasting = initial;
        this.local = initial;
    }

    synchronized T get() {
        return localBlock != Transactions.NO_BLOCK && localBlock == transactions.blockNumber() ? local : lasting;
    }

    /** Outside a block, a local change has no effect. */
    synchronized void change(UnaryOperator<T> change, boolean onlyLocally) {
        T changed = change.apply(get());
        if (!onlyLocally) {
            lasting = change.apply(lasting);
        }
        local = changed;
        localBlock = transactions.blockNumber();
    }

    /** What brings back the value as it is now. */
    synchronized Runnable restorer() {
        T oldLasting = lasting;
        T oldLocal = local;
        long oldBlock = localBlock;
        return () -> restore(oldLasting, oldLocal, oldBlock);
    }

    private synchronized void restore(T oldLasting, T oldLocal, long oldBlock) {
        lasting = oldLasting;
        local = oldLocal;
        localBlock = oldBlock;
    }
}
