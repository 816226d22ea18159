package dev.asterism.engine.rollup;

import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.snapshot.TableData;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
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

    private volatile boolean isWanted;
    private volatile @Nullable Verdict extremes;
    private boolean isClosed;

    private record Verdict(TableData rows, boolean areRight) {}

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

    /** Whether a version's extremes are right. The answer for the last one is remembered. */
    boolean hasExtremes(RollupRows rows, BooleanSupplier test) {
        Verdict known = extremes;
        if (known == null || !known.rows().equals(rows.data())) {
            known = new Verdict(rows.data(), test.getAsBoolean());
            extremes = known;
        }
        return known.areRight();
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
        replace(null);
    }
}
