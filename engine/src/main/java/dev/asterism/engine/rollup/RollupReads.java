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
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement's hold on rollups. It brings those that the plan reads to the statement's snapshot. One thread uses it at a time. */
public final class RollupReads implements RollupChoice.Offer, AutoCloseable {
    /** A base row costs about this many times as much in a correction as in a query, so a query corrects no larger a share. */
    private static final int CORRECTION_COST = 128;

    private static final String BEHIND = "too much has changed since it was computed";

    public static final String OWNER_IS_LIMITED = "its owner may not read all of its tables";

    private final Rollups rollups;
    private final Snapshot snapshot;
    private final Supplier<RollupRunner> runner;
    private final List<DefinedRollup> defined;
    private final Map<Long, String> unusable = new HashMap<>();
    private final Map<Long, RollupRows> held = new ConcurrentHashMap<>();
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
            return rollup == null ? null : estimate(rollup);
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
        return estimate(Objects.requireNonNull(find(rollup.id())));
    }

    private @Nullable DefinedRollup find(long id) {
        for (DefinedRollup rollup : defined) {
            if (rollup.id() == id) {
                return rollup;
            }
        }
        return null;
    }

    private TableData estimate(DefinedRollup rollup) {
        RollupRows rows = hold(rollup);
        return rows == null ? TableState.empty(rollup.rollup.table()) : rows.data();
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
                trouble = prepare(rollup, use.readsExtremes());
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
        }
        uses.forEach(
                use -> rollups.live(Objects.requireNonNull(find(use.rollup().id())))
                        .uses
                        .increment());
        return true;
    }

    private @Nullable String prepare(DefinedRollup rollup, boolean readsExtremes) {
        LiveRollup live = rollups.live(rollup);
        RollupRows rows = hold(rollup);
        if (rows != null && !rows.isBasedOn(snapshot)) {
            rows = correctForAll(rollup, live, rows);
        }
        if (rows != null && !rows.isBasedOn(snapshot)) {
            rows = correct(rollup, rows, snapshot, false);
        }
        if (rows == null) {
            live.noteTooFar(rollup.tables(snapshot));
            return BEHIND;
        }
        RollupRows exact = rows;
        if (readsExtremes && !live.hasExtremes(exact, () -> builder(rollup).hasExtremes(exact, snapshot))) {
            live.want();
            return "rows were removed whose values it cannot subtract";
        }
        return null;
    }

    /** Brings the rows to the last commit, which is most often the statement's snapshot, and leaves them for later statements. */
    private @Nullable RollupRows correctForAll(DefinedRollup rollup, LiveRollup live, RollupRows rows) {
        if (!live.correcting.tryLock()) {
            return rows;
        }
        try (Snapshot latest = rollups.store.snapshot()) {
            DefinedRollup committed = rollups.sameIn(latest, rollup);
            if (committed == null || rows.isBasedOn(latest)) {
                return rows;
            }
            RollupRows corrected = correct(committed, rows, latest, true);
            if (corrected == null) {
                live.noteTrouble(BEHIND);
                live.want();
                return null;
            }
            long corrections = corrected.facts().corrections();
            if (corrections
                    > Math.max(
                            rollups.store.rollups().blockRows() / 4,
                            corrected.data().rowCount() - corrections)) {
                corrected = replace(rollup, builder(committed).consolidate(corrected, latest));
            }
            live.succeed(rows, corrected);
            return corrected;
        } finally {
            live.correcting.unlock();
        }
    }

    private @Nullable RollupRows correct(DefinedRollup rollup, RollupRows rows, Snapshot target, boolean isShared) {
        long facts = rollup.data(rollup.shape.fact(target), target).rowCount();
        long limit = Math.max(rollups.store.rollups().blockRows(), facts / CORRECTION_COST);
        RollupBuilder.Corrected corrected = builder(rollup).correct(rows, target, limit, isShared);
        if (corrected == null) {
            return null;
        }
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
