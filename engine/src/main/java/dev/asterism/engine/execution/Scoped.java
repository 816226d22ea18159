package dev.asterism.engine.execution;

import java.util.function.UnaryOperator;

/** A value of a session that {@code SET LOCAL} can change until its transaction ends. Threads may share it. */
final class Scoped<T> {
    private final Transactions transactions;
    private volatile Values<T> values;

    /** The local value holds in the block of this number, and the lasting one otherwise. */
    private record Values<T>(T lasting, T local, long localBlock) {}

    Scoped(T initial, Transactions transactions) {
        this.transactions = transactions;
        this.values = new Values<>(initial, initial, Transactions.NO_BLOCK);
    }

    T get() {
        Values<T> now = values;
        return now.localBlock() != Transactions.NO_BLOCK && now.localBlock() == transactions.blockNumber()
                ? now.local()
                : now.lasting();
    }

    /** Outside a block, a local change has no effect. */
    synchronized void change(UnaryOperator<T> change, boolean onlyLocally) {
        T changed = change.apply(get());
        T lasting = values.lasting();
        values = new Values<>(onlyLocally ? lasting : change.apply(lasting), changed, transactions.blockNumber());
    }

    /** What brings back the value as it is now. */
    Runnable restorer() {
        Values<T> old = values;
        return () -> values = old;
    }
}
