package dev.asterism.engine.execution;

import dev.asterism.engine.access.PendingLogins;
import dev.asterism.executor.memory.MemoryBudget;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.CancelFlag;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Permissions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.transaction.Transaction;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One session's transactions. Outside a block, each write is a transaction of its own. A block, opened by {@code BEGIN}
 * or by a statement without auto-commit, takes its snapshot when it first needs one.
 */
public final class Transactions {
    static final long NO_BLOCK = 0;

    private static final int MAX_ATTEMPTS = 100;
    /** After so many lost attempts, a statement reserves its tables for the next. */
    private static final int UNRESERVED_ATTEMPTS = 3;

    private static final long BACKOFF_NANOS_PER_ATTEMPT = 500_000;

    private record NamedSavepoint(String name, Transaction.Savepoint savepoint, int logins, int undos) {}

    private record CaughtUp(Catalog seen, Permissions latest, Permissions both) {}

    private record Block(Instant start, List<NamedSavepoint> savepoints) {}

    private final Store store;
    private final Reservation memory;
    private final Queue<Runnable> endActions = new ArrayDeque<>();
    private final Deque<Runnable> undos = new ArrayDeque<>();
    private final Map<Long, Consumer<Transaction>> commitActions = new TreeMap<>(Comparator.reverseOrder());
    private @Nullable Block block;
    private boolean readOnly;
    private boolean readOnlyByDefault;
    private @Nullable Transaction transaction;
    private final PendingLogins logins = new PendingLogins();
    private long blocksBegun;
    private volatile long blockNumber = NO_BLOCK;
    /** Those that the block's transaction began with. */
    private Permissions firstPermissions = Permissions.NONE;

    private @Nullable CaughtUp caughtUp;

    /** An open block reserves its uncommitted rows from the budget. */
    Transactions(Store store, MemoryBudget budget) {
        this.store = store;
        memory = new Reservation(budget, "transaction");
    }

    /** Opens a block, unless one is open. A block that is read-only stays so. */
    public void begin(boolean readOnly) {
        if (block == null) {
            block = new Block(Instant.now().truncatedTo(ChronoUnit.MICROS), new ArrayList<>());
            this.readOnly = readOnlyByDefault;
            blockNumber = ++blocksBegun;
        }
        this.readOnly |= readOnly;
    }

    /** Sets whether this block, or every transaction from now on, is read-only. Null leaves it as it is. */
    public void setMode(boolean forSession, @Nullable Boolean readOnlyMode) {
        if (readOnlyMode != null && forSession) {
            readOnlyByDefault = readOnlyMode;
        } else if (readOnlyMode != null && block != null) {
            readOnly = readOnlyMode;
        }
    }

    /** Whether a block is open. */
    public boolean isOpen() {
        return block != null;
    }

    public boolean isReadOnly() {
        return block == null ? readOnlyByDefault : readOnly;
    }

    boolean isReadOnlyByDefault() {
        return readOnlyByDefault;
    }

    /** Ends the block, if any, whether or not its changes can be committed. */
    public void commit() {
        try {
            if (transaction != null) {
                runCommitActions(transaction);
                logins.commitWith(transaction);
            }
            undos.clear();
        } finally {
            rollBack();
        }
    }

    public void rollBack() {
        undoTo(0);
        Transaction ending = transaction;
        block = null;
        blockNumber = NO_BLOCK;

        transaction = null;
        if (ending != null) {
            memory.resize(0);
            ending.close();
        }
        runEndActions();
    }

    /** Has a change of the session undone if the open block, if there is one, rolls back past it. */
    void onRollBack(Runnable undo) {
        if (block != null) {
            undos.push(undo);
        }
    }

    private void undoTo(int count) {
        while (undos.size() > count) {
            undos.pop().run();
        }
    }

    /** Has something done once the present transaction is over, whether it commits or not. */
    public void atEnd(Runnable action) {
        endActions.add(action);
    }

    /** Has something done to a table before each commit, for as long as it exists. Later tables, which may refer to it, go first. */
    public void beforeCommits(long tableId, Consumer<Transaction> action) {
        commitActions.put(tableId, action);
    }

    private void runCommitActions(Transaction ending) {
        if (commitActions.isEmpty()) {
            return;
        }
        try (Snapshot own = ending.snapshot();
                Snapshot committed = store.snapshot()) {
            commitActions
                    .keySet()
                    .removeIf(id -> own.catalog().findTable(id).isEmpty()
                            && committed.catalog().findTable(id).isEmpty());
            commitActions.forEach(
                    (id, action) -> own.catalog().findTable(id).ifPresent(table -> action.accept(ending)));
        }
    }

    private void runEndActions() {
        logins.rollBackTo(0);
        while (!endActions.isEmpty()) {
            endActions.remove().run();
        }
    }

    public void setSavepoint(String name) {
        savepoints().add(new NamedSavepoint(Catalog.fold(name), ofBlock().savepoint(), logins.mark(), undos.size()));
    }

    /** Forgets a savepoint and those set after it. */
    public void releaseSavepoint(String name) {
        forgetSavepointsFrom(indexOf(name));
    }

    /** Returns to a savepoint, which stays; those set after it go. */
    public void rollBackTo(String name) {
        int index = indexOf(name);
        savepoints().get(index).savepoint().rollBack();
        logins.rollBackTo(savepoints().get(index).logins());
        undoTo(savepoints().get(index).undos());
        forgetSavepointsFrom(index + 1);
    }

    private void forgetSavepointsFrom(int index) {
        List<NamedSavepoint> forgotten =
                savepoints().subList(index, savepoints().size());
        forgotten.forEach(named -> named.savepoint().close());
        forgotten.clear();
    }

    /** When the open block began, if there is one. */
    @Nullable
    Instant blockStart() {
        return block == null ? null : block.start();
    }

    /** When the transaction began: outside a block, with its one statement. */
    Instant start(Instant statementStart) {
        return block == null ? statementStart : block.start();
    }

    /** Tells the open block from the session's earlier ones. Any thread may ask. */
    long blockNumber() {
        return blockNumber;
    }

    PendingLogins logins() {
        return logins;
    }

    /** The definitions as the next statement will see them. Asking takes no snapshot for a block. */
    public Catalog catalog() {
        try (Snapshot seen = transaction == null ? store.snapshot() : transaction.snapshot()) {
            return seen.catalog();
        }
    }

    Permissions permissions() {
        return permissions(catalog());
    }

    /** The permissions in force for a statement that sees a catalog. What others revoke holds at once, in an open block too. */
    Permissions permissions(Catalog seen) {
        Permissions own = seen.permissions();
        if (transaction == null) {
            return own;
        }
        try (Snapshot committed = store.snapshot()) {
            Permissions latest = committed.catalog().permissions();
            if (latest.equals(firstPermissions)) {
                return own;
            }
            if (caughtUp == null
                    || !caughtUp.seen().equals(seen)
                    || !caughtUp.latest().equals(latest)) {
                caughtUp = new CaughtUp(seen, latest, own.catchingUp(firstPermissions, seen, committed.catalog()));
            }
            return caughtUp.both();
        }
    }

    /** What a statement that only reads sees. The caller closes it. */
    Snapshot snapshot() {
        return block == null ? store.snapshot() : ofBlock().snapshot();
    }

    /** Does all of the work or none. Outside a block it commits, and starts again after a write conflict. */
    public <T> T write(CancelFlag cancel, Function<Transaction, T> work) {
        if (block != null) {
            return writeInBlock(cancel, work);
        }
        Set<Long> contested = Set.of();
        for (int attempt = 1; ; attempt++) {
            try (Transaction own =
                    contested.isEmpty() ? store.begin() : store.beginReserving(contested, cancel::check)) {
                own.onProgress(cancel::check);
                T result = work.apply(own);
                runCommitActions(own);
                cancel.check();
                if (attempt >= UNRESERVED_ATTEMPTS) {
                    contested = own.changedTables();
                }
                logins.commitWith(own);
                return result;
            } catch (AsterismException failure) {
                if (failure.state() != SqlState.WRITE_CONFLICT || attempt == MAX_ATTEMPTS) {
                    throw failure;
                }
            } finally {
                runEndActions();
            }
            LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(attempt * BACKOFF_NANOS_PER_ATTEMPT));
            cancel.check();
        }
    }

    private <T> T writeInBlock(CancelFlag cancel, Function<Transaction, T> work) {
        Transaction shared = ofBlock();
        Transaction.Savepoint before = shared.savepoint();
        int loginsBefore = logins.mark();
        boolean succeeded = false;
        shared.onProgress(cancel::check);
        try {
            T result = work.apply(shared);
            memory.resize(shared.heldBytes());
            succeeded = true;
            return result;
        } finally {
            shared.onProgress(() -> {});
            if (!succeeded) {
                before.rollBack();
                logins.rollBackTo(loginsBefore);
            }
            before.close();
        }
    }

    private Transaction ofBlock() {
        if (transaction == null) {
            transaction = store.begin();
            try (Snapshot first = transaction.snapshot()) {
                firstPermissions = first.catalog().permissions();
                caughtUp = null;
            }
        }
        return transaction;
    }

    private List<NamedSavepoint> savepoints() {
        if (block == null) {
            throw new AsterismException(
                    SqlState.NO_ACTIVE_TRANSACTION, "savepoints need a transaction; use BEGIN or turn auto-commit off");
        }
        return block.savepoints();
    }

    private int indexOf(String name) {
        List<NamedSavepoint> savepoints = savepoints();
        for (int index = savepoints.size() - 1; index >= 0; index--) {
            if (savepoints.get(index).name().equals(Catalog.fold(name))) {
                return index;
            }
        }
        throw new AsterismException(SqlState.INVALID_SAVEPOINT, "savepoint \"%s\" does not exist".formatted(name));
    }
}
