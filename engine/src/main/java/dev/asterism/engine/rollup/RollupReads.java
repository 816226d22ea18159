package dev.asterism.engine.rollup;

import dev.asterism.engine.access.Roles;
import dev.asterism.planner.rollup.Mismatch;
import dev.asterism.planner.rollup.Rollup;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.privilege.Securable;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.TableState;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement's hold on rollups. It brings those that the plan reads to the statement's snapshot. One thread uses it at a time. */
public final class RollupReads implements RollupChoice.Offer, AutoCloseable {
    /** A base row costs about this many times as much in a correction as in a query, so a query corrects no larger a share. */
    private static final int CORRECTION_COST = 128;

    /** The same for a group that is computed again, whose rows are found by a scan and summed up once. */
    private static final int MENDING_COST = 16;

    /** Merging corrections is left to the background, unless it falls so many blocks behind. */
    private static final int UNTIDY_BLOCKS = 8;

    private static final String BEHIND = "too much has changed since it was computed";

    public static final String OWNER_IS_LIMITED = "its owner may not read all of its tables";

    private final Rollups rollups;
    private final Snapshot snapshot;
    private final Supplier<RollupRunner> runner;
    private final List<DefinedRollup> defined;
    private final Map<Long, String> unusable = new HashMap<>();
    private final Map<Long, RollupRows> held = new ConcurrentHashMap<>();
    private final Set<Long> prepared = ConcurrentHashMap.newKeySet();
    private final Map<Long, Long> baseRows = new HashMap<>();

    private RollupReads(
            Rollups rollups,
            List<DefinedRollup> defined,
            Snapshot snapshot,
            ZoneId zone,
            Roles roles,
            Supplier<RollupRunner> runner) {
        this.rollups = rollups;
        this.defined = defined;
        this.snapshot = snapshot;
        this.runner = runner;
        for (DefinedRollup rollup : defined) {
            // Otherwise its owner could tell from a plan whether an expression of its choice fails on hidden rows.
            String trouble = roles.ownerOf(Securable.table(rollup.id())).seesWhole(rollup.tableIds)
                    ? knownTrouble(rollup, zone)
                    : OWNER_IS_LIMITED;
            if (trouble != null) {
                unusable.put(rollup.id(), trouble);
            }
        }
    }

    private @Nullable String knownTrouble(DefinedRollup rollup, ZoneId zone) {
        if (!rollup.serves(zone)) {
            return "it holds the times of zone " + rollup.zone;
        }
        LiveRollup live = rollups.live(rollup);
        return live.isTooFar(() -> rollup.tables(snapshot)) ? BEHIND : live.trouble();
    }

    /** Null if the snapshot has no rollup. */
    public static @Nullable RollupReads of(
            Rollups rollups, Snapshot snapshot, ZoneId zone, Roles roles, Supplier<RollupRunner> runner) {
        List<DefinedRollup> defined = rollups.definedIn(snapshot);
        return defined.isEmpty() ? null : new RollupReads(rollups, defined, snapshot, zone, roles, runner);
    }

    /** The statement's snapshot, in which each rollup's id stands for its rows. */
    public Snapshot snapshot() {
        return new Overlay(snapshot, id -> {
            DefinedRollup rollup = find(id);
            return rollup == null ? null : dataOf(rollup);
        });
    }

    /** By id, why each rollup cannot be used that is known not to be. A plan depends on it. */
    public Map<Long, String> unusable() {
        return Map.copyOf(unusable);
    }

    @Override
    public List<Rollup> rollups() {
        return defined.stream().map(each -> each.rollup).toList();
    }

    @Override
    public TableData rows(Rollup rollup) {
        String reason = unusable.get(rollup.id());
        if (reason != null) {
            throw new Mismatch(reason);
        }
        return dataOf(Objects.requireNonNull(find(rollup.id())));
    }

    private @Nullable DefinedRollup find(long id) {
        for (DefinedRollup rollup : defined) {
            if (rollup.id() == id) {
                return rollup;
            }
        }
        return null;
    }

    /** Until they are prepared, the rows serve only for estimates. */
    private TableData dataOf(DefinedRollup rollup) {
        RollupRows rows = hold(rollup);
        if (rows == null) {
            return TableState.empty(rollup.rollup.table());
        }
        return prepared.contains(rollup.id()) ? rows.data() : rows.uncorrected();
    }

    private @Nullable RollupRows hold(DefinedRollup rollup) {
        return held.computeIfAbsent(rollup.id(), id -> rollups.live(rollup).use());
    }

    /** Makes the rows that a plan reads exact. If it returns false, one more rollup is {@link #unusable}. */
    public boolean prepare(List<RollupChoice.Use> uses) {
        for (RollupChoice.Use use : uses) {
            DefinedRollup rollup = Objects.requireNonNull(find(use.rollup().id()));
            String trouble;
            try {
                trouble = prepare(rollup, use.readsFragile());
            } catch (AsterismException failure) {
                // The rollup may fail on rows that the query does not want.
                runner.get().cancel().check();
                trouble = "it cannot be computed now (SQLSTATE %s)"
                        .formatted(failure.state().code());
            }
            if (trouble != null) {
                unusable.put(rollup.id(), trouble);
                return false;
            }
            prepared.add(rollup.id());
        }
        uses.forEach(
                use -> rollups.live(Objects.requireNonNull(find(use.rollup().id())))
                        .uses
                        .increment());
        return true;
    }

    private @Nullable String prepare(DefinedRollup rollup, boolean readsFragile) {
        LiveRollup live = rollups.live(rollup);
        RollupRows rows = hold(rollup);
        if (rows != null && !serves(rows, snapshot, readsFragile)) {
            RollupRows aside = live.useAside(snapshot);
            rows = aside != null ? replace(rollup, aside) : correctForAll(rollup, live, rows, readsFragile);
        }
        if (rows != null && !serves(rows, snapshot, readsFragile)) {
            rows = correct(rollup, rows, snapshot, false);
            rows = rows != null && readsFragile ? mend(rollup, rows, snapshot, false) : rows;
            live.setAside(rows);
        }
        if (rows == null) {
            live.noteTooFar(rollup.tables(snapshot));
            return BEHIND;
        }
        return serves(rows, snapshot, readsFragile)
                ? null
                : "rows were removed from groups that are too large to compute again now";
    }

    private static boolean serves(RollupRows rows, Snapshot target, boolean readsFragile) {
        return rows.isBasedOn(target) && !(readsFragile && rows.facts().isInDoubt());
    }

    /** Brings the rows to the last commit, which is most often the statement's snapshot, and leaves them for later statements. */
    private @Nullable RollupRows correctForAll(
            DefinedRollup rollup, LiveRollup live, RollupRows rows, boolean readsFragile) {
        if (!live.correcting.tryLock()) {
            return rows;
        }
        try (Snapshot latest = rollups.store.snapshot()) {
            DefinedRollup committed = rollups.sameIn(latest, rollup);
            if (committed == null || serves(rows, latest, readsFragile)) {
                return rows;
            }
            RollupRows corrected = correct(committed, rows, latest, true);
            if (corrected == null) {
                live.noteTrouble(BEHIND);
                live.want();
                return null;
            }
            int blockRows = rollups.store.rollups().blockRows();
            if (hasMoreCorrections(corrected, blockRows / 4)) {
                live.want();
            }
            boolean isUntidy = hasMoreCorrections(corrected, UNTIDY_BLOCKS * blockRows);
            if (readsFragile || isUntidy) {
                corrected = mend(committed, corrected, latest, true);
            }
            if (isUntidy && !corrected.facts().isInDoubt()) {
                corrected = replace(rollup, builder(committed).consolidate(corrected, latest));
            }
            live.succeed(rows, corrected);
            return corrected;
        } finally {
            live.correcting.unlock();
        }
    }

    /** Whether its corrections outnumber both its other rows and some least number. */
    private static boolean hasMoreCorrections(RollupRows rows, int least) {
        long corrections = rows.facts().corrections();
        return corrections > Math.max(least, rows.data().rowCount() - corrections);
    }

    /** Null if that is too much work for a query. */
    private @Nullable RollupRows correct(DefinedRollup rollup, RollupRows rows, Snapshot target, boolean isShared) {
        if (rows.isBasedOn(target)) {
            return rows;
        }
        RollupBuilder.Corrected corrected =
                builder(rollup).correct(rows, target, mostBaseRows(rollup, target, CORRECTION_COST), isShared);
        return corrected == null ? null : take(rollup, corrected);
    }

    /** The rows stay in doubt if that is too much work for a query. */
    private RollupRows mend(DefinedRollup rollup, RollupRows rows, Snapshot target, boolean isShared) {
        LiveRollup live = rollups.live(rollup);
        if (!rows.facts().isInDoubt() || live.isTooDamaged(rows)) {
            return rows;
        }
        RollupBuilder.Corrected mended =
                builder(rollup).mend(rows, target, mostBaseRows(rollup, target, MENDING_COST), isShared);
        if (mended == null) {
            live.noteTooDamaged(rows);
            live.want();
            return rows;
        }
        return take(rollup, mended);
    }

    private long mostBaseRows(DefinedRollup rollup, Snapshot target, int costOfOne) {
        return Math.max(rollups.store.rollups().blockRows(), rollup.factCount(target) / costOfOne);
    }

    private RollupRows take(DefinedRollup rollup, RollupBuilder.Corrected corrected) {
        baseRows.merge(rollup.id(), corrected.baseRows(), Long::sum);
        return replace(rollup, corrected.rows());
    }

    private RollupRows replace(DefinedRollup rollup, RollupRows rows) {
        Objects.requireNonNull(held.put(rollup.id(), rows)).close();
        return rows;
    }

    private RollupBuilder builder(DefinedRollup rollup) {
        return new RollupBuilder(rollup, rollups.store.rollups(), runner.get());
    }

    /** How many base rows were read to make a rollup exact for this statement. */
    public long baseRowsRead(Rollup rollup) {
        return baseRows.getOrDefault(rollup.id(), 0L);
    }

    @Override
    public void close() {
        held.values().forEach(RollupRows::close);
        held.clear();
    }
}
