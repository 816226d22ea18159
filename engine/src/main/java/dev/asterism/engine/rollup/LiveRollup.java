package dev.asterism.engine.rollup;

import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The latest version of one rollup's rows, whose basis is committed. Threads may share it. */
final class LiveRollup implements AutoCloseable {
    /** Held by a query that corrects the latest version for all, so that others do not do so too. */
    final ReentrantLock correcting = new ReentrantLock();

    final LongAdder uses = new LongAdder();

    private volatile @Nullable RollupRows latest;
    /** Why queries do without the latest version, until the background has replaced it. */
    private volatile @Nullable String trouble;

    /** The tables of a transaction that is too far from the latest version. Its next query need not find that out again. */
    private volatile @Nullable List<TableData> tooFar;

    /** The last version that a statement made for its own snapshot. The next statement of its transaction may have the same. */
    private volatile @Nullable RollupRows aside;

    /** The last rows whose damaged groups were too large for a query to compute again. */
    private volatile @Nullable TableData tooDamaged;

    private volatile boolean isWanted;
    private boolean isClosed;

    LiveRollup(@Nullable RollupRows saved) {
        latest = saved;
    }

    /** The latest version, which the caller closes; null if there is none. */
    @Nullable
    RollupRows use() {
        RollupRows rows = latest;
        while (rows != null && !rows.tryUse()) {
            rows = latest;
        }
        return rows;
    }

    /** Why no query can use it now; null if one may try. */
    @Nullable
    String trouble() {
        String known = trouble;
        return known == null && latest == null ? "it has not been computed yet" : known;
    }

    void noteTrouble(String reason) {
        trouble = reason;
    }

    void noteTooFar(List<TableData> tables) {
        tooFar = tables;
    }

    boolean isTooFar(Supplier<List<TableData>> tables) {
        List<TableData> known = tooFar;
        return known != null && known.equals(tables.get());
    }

    /** Asks the background not to wait for a quiet moment. */
    void want() {
        isWanted = true;
    }

    boolean isWanted() {
        return isWanted;
    }

    void noteTooDamaged(RollupRows rows) {
        tooDamaged = rows.data();
    }

    boolean isTooDamaged(RollupRows rows) {
        return rows.data().equals(tooDamaged);
    }

    /** Keeps a version whose basis need not be committed, until another or the background comes. The caller still closes it. */
    synchronized void setAside(@Nullable RollupRows rows) {
        RollupRows old = aside;
        aside = rows == null || isClosed ? null : rows.again();
        if (old != null) {
            old.close();
        }
    }

    /**
     * The version that was set aside, if it is of this very snapshot; the caller closes it. It serves no other, since a
     * rollback takes away the files of its basis.
     */
    @Nullable
    RollupRows useAside(Snapshot snapshot) {
        RollupRows rows = aside;
        return rows != null && rows.isBasedOn(snapshot) && rows.tryUse() ? rows : null;
    }

    /** Makes a version the latest, unless another has taken the place of the one that it was made from. The caller still closes it. */
    synchronized void succeed(RollupRows predecessor, RollupRows rows) {
        if (predecessor.equals(latest)) {
            replace(rows);
        }
    }

    /** Makes a version that the background has made the latest. The caller still closes it. */
    synchronized void publish(@Nullable RollupRows rows) {
        replace(rows);
        setAside(null);
        trouble = null;
        isWanted = false;
    }

    private void replace(@Nullable RollupRows rows) {
        RollupRows old = latest;
        tooFar = old != null && old.equals(rows) ? tooFar : null;
        latest = rows != null && !isClosed && rows.tryUse() ? rows : null;
        if (old != null) {
            old.close();
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        setAside(null);
        replace(null);
    }
}
