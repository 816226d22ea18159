package dev.asterism.storage.commit;

import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.TableState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The rows that transactions have claimed, as {@code SELECT ... FOR UPDATE} and {@code LOCK TABLE} do. A claim makes nobody wait, and is never
 * stored. Another transaction that changes the rows, or claims them later, fails at its commit: while the claim's own
 * transaction is open, and after that has committed if the two overlapped.
 */
public final class RowClaims {
    private final Set<Holder> open = new HashSet<>();
    private final Set<Holder> claiming = new HashSet<>();

    /** In the order of their commits. Each is kept while a transaction that overlapped it is open. */
    private final Deque<Claim> committed = new ArrayDeque<>();

    /** By table, the last version in which a transaction wrote to it. Compaction does not count. */
    private final Map<Long, Long> lastWritten = new HashMap<>();

    /** The size of {@link #lastWritten} at which dropped tables are taken out of it. */
    private int sweepAt = 64;

    /** Numbers claims and their commits. */
    private long clock;

    /**
     * Some rows of a table, by their places in a version.
     *
     * @param rows null for the whole table, with the rows that it may yet get
     * @param time when it was made or, once it is committed, when that was
     */
    private record Claim(
            long tableId,
            long epoch,
            @Nullable Map<Long, RowMask> rows,
            long version,
            Relocations since,
            boolean exclusive,
            long time) {
        /** Where the rows are in the latest version; null for a whole table, or if compaction has dropped a deleted one. */
        @Nullable
        Map<Long, RowMask> now() {
            return rows == null ? null : since.follow(rows);
        }

        boolean isBrokenBy(TableDelta change) {
            return change.tableId() == tableId && (rows == null || change.replacesRows() || covers(change.deleted()));
        }

        boolean covers(@Nullable Map<Long, RowMask> others) {
            Map<Long, RowMask> moved = now();
            if (moved == null || others == null) {
                return others == null || !others.isEmpty();
            }
            return moved.entrySet().stream().anyMatch(part -> {
                RowMask other = others.get(part.getKey());
                return other != null && other.intersects(part.getValue());
            });
        }
    }

    private boolean isIntact(Claim claim, DatabaseState latest) {
        TableState table = latest.find(claim.tableId());
        if (table == null || table.epoch() != claim.epoch()) {
            return false;
        }
        if (claim.rows() == null) {
            return lastWritten.getOrDefault(claim.tableId(), 0L) <= claim.version();
        }
        Map<Long, RowMask> moved = claim.now();
        return moved != null
                && moved.entrySet().stream()
                        .noneMatch(part -> part.getValue()
                                .intersects(table.parts().get(part.getKey()).deleted()));
    }

    private void noteWrites(List<TableDelta> changes, Version latest) {
        changes.forEach(change -> lastWritten.put(change.tableId(), latest.number()));
        if (lastWritten.size() >= sweepAt) {
            lastWritten.keySet().removeIf(tableId -> latest.state().find(tableId) == null);
            sweepAt = 2 * lastWritten.size() + 64;
        }
    }

    public synchronized Holder begin(Version start) {
        Holder holder = new Holder(start, clock);
        open.add(holder);
        return holder;
    }

    /** One transaction's part in this. */
    public final class Holder implements AutoCloseable {
        private final Version start;
        private final long began;
        private final List<Claim> claims = new ArrayList<>();

        private Holder(Version start, long began) {
            this.start = start;
            this.began = began;
        }

        /** Claims those of some rows that were committed when the transaction began. Nobody else sees the others. */
        public void claim(long tableId, Map<Long, RowMask> rows, boolean exclusive) {
            TableState table = start.state().find(tableId);
            Map<Long, RowMask> shared = new HashMap<>(rows);
            shared.keySet().removeIf(part -> table == null || table.parts().find(part) == null);
            if (table != null && !shared.isEmpty()) {
                add(table, shared, exclusive);
            }
        }

        public void claimTable(long tableId, boolean exclusive) {
            TableState table = start.state().find(tableId);
            if (table != null) {
                add(table, null, exclusive);
            }
        }

        private void add(TableState table, @Nullable Map<Long, RowMask> rows, boolean exclusive) {
            synchronized (RowClaims.this) {
                claims.add(new Claim(
                        table.id(), table.epoch(), rows, start.number(), start.relocations(), exclusive, ++clock));
                claiming.add(this);
            }
        }

        public int count() {
            return claims.size();
        }

        /** Gives up all but the first claims. */
        public void keep(int count) {
            synchronized (RowClaims.this) {
                claims.subList(Math.min(count, claims.size()), claims.size()).clear();
            }
        }

        /** Fails if the transaction may not commit on top of the latest state, onto which its changes have been moved. */
        void check(List<TableDelta> changes, DatabaseState latest) {
            synchronized (RowClaims.this) {
                for (Claim own : claims) {
                    if (!isIntact(own, latest)) {
                        throw own.rows() == null ? Conflicts.beforeLock(nameOf(own)) : Conflicts.row(nameOf(own));
                    }
                }
                for (Iterator<Claim> newest = committed.descendingIterator(); newest.hasNext(); ) {
                    Claim other = newest.next();
                    if (!overlaps(other)) {
                        break;
                    }
                    yieldTo(other, Long.MIN_VALUE, changes);
                }
                for (Holder other : claiming) {
                    // A transaction that has lost a claimed row will fail in any case.
                    if (!other.equals(this) && other.claims.stream().allMatch(claim -> isIntact(claim, latest))) {
                        other.claims.forEach(
                                claim -> yieldTo(claim, other.claims.get(0).time(), changes));
                    }
                }
            }
        }

        /** Of two open transactions that claim one row, the one that made its first claim earlier wins. */
        private void yieldTo(Claim other, long seniority, List<TableDelta> changes) {
            boolean junior = claims.isEmpty() || claims.get(0).time() > seniority;
            if (!junior) {
                return;
            }
            if (changes.stream().anyMatch(other::isBrokenBy)
                    || claims.stream()
                            .anyMatch(own -> own.tableId() == other.tableId()
                                    && (own.exclusive() || other.exclusive())
                                    && other.covers(own.now()))) {
                throw other.rows() == null ? Conflicts.lock(nameOf(other)) : Conflicts.claim(nameOf(other));
            }
        }

        private String nameOf(Claim claim) {
            return start.state().table(claim.tableId()).definition().name();
        }

        /** A commit may be in the order before a snapshot shows it. */
        private boolean overlaps(Claim ended) {
            return ended.time() > began || ended.version() > start.number();
        }

        /** Notes that the transaction has committed. The rows that it changed need no claim any longer. */
        void commit(List<TableDelta> changes, Version latest) {
            synchronized (RowClaims.this) {
                noteWrites(changes, latest);
                for (Claim claim : claims) {
                    TableState table = latest.state().find(claim.tableId());
                    if (table != null && table.epoch() == claim.epoch()) {
                        Map<Long, RowMask> rows = claim.rows() == null ? null : unchangedRows(claim, table);
                        if (rows == null || !rows.isEmpty()) {
                            committed.add(new Claim(
                                    claim.tableId(),
                                    claim.epoch(),
                                    rows,
                                    latest.number(),
                                    latest.relocations(),
                                    claim.exclusive(),
                                    ++clock));
                        }
                    }
                }
                claiming.remove(this);
            }
        }

        private static Map<Long, RowMask> unchangedRows(Claim claim, TableState table) {
            Map<Long, RowMask> rows = new HashMap<>(Objects.requireNonNull(claim.now()));
            rows.replaceAll((part, mask) -> mask.minus(table.parts().get(part).deleted()));
            rows.values().removeIf(RowMask::isEmpty);
            return rows;
        }

        @Override
        public void close() {
            synchronized (RowClaims.this) {
                open.remove(this);
                claiming.remove(this);
                while (!committed.isEmpty() && open.stream().noneMatch(other -> other.overlaps(committed.element()))) {
                    committed.remove();
                }
            }
        }
    }
}
