package dev.asterism.engine.rollup;

import dev.asterism.planner.limit.Watch;
import dev.asterism.planner.rollup.Mismatch;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.storage.cache.BoundedCache;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Materialization;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.store.Store;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rollups of one database: how each catalog defines them, and their latest rows. Threads may share it. */
public final class Rollups {
    private static final int CATALOGS_KEPT = 16;

    final Store store;
    final FactSearches searches = new FactSearches();
    private final BiFunction<ViewDefinition, Snapshot, RollupShape> shapes;
    private final BoundedCache<Catalog, List<DefinedRollup>> definitions = new BoundedCache<>(CATALOGS_KEPT);
    private final Map<Key, LiveRollup> live = new ConcurrentHashMap<>();
    private volatile @Nullable Definitions last;

    private record Definitions(Catalog catalog, List<DefinedRollup> rollups) {}

    private record Key(long id, String fingerprint) {
        static Key of(DefinedRollup defined) {
            return new Key(defined.id(), defined.fingerprint);
        }
    }

    /** The function gives a view's shape, or throws a {@link Mismatch}. */
    public Rollups(Store store, BiFunction<ViewDefinition, Snapshot, RollupShape> shapes) {
        this.store = store;
        this.shapes = shapes;
    }

    /** The shape that a view would have as a rollup. It throws a {@link Mismatch} if there is none. */
    public RollupShape shapeOf(ViewDefinition view, Snapshot snapshot) {
        return shapes.apply(view, snapshot);
    }

    List<DefinedRollup> definedIn(Snapshot snapshot) {
        Catalog catalog = snapshot.catalog();
        Definitions known = last;
        if (known == null || !known.catalog().equals(catalog)) {
            List<DefinedRollup> rollups = definitions.get(catalog);
            if (rollups == null) {
                rollups = define(snapshot);
                // An entry keeps its catalog alive, which only the work of binding views is worth.
                if (!rollups.isEmpty()) {
                    definitions.put(catalog, rollups);
                }
            }
            known = new Definitions(catalog, rollups);
            last = known;
        }
        return known.rollups();
    }

    private List<DefinedRollup> define(Snapshot snapshot) {
        List<DefinedRollup> rollups = new ArrayList<>();
        for (ViewDefinition view : snapshot.catalog().views()) {
            Materialization part =
                    Materialization.of(view.id(), snapshot.catalog()).orElse(null);
            if (part != null && part.isRollup()) {
                try {
                    rollups.add(new DefinedRollup(view, shapeOf(view, snapshot), ZoneId.of(part.zone()), searches));
                } catch (Mismatch | AsterismException e) {
                    // A view or a function below it was replaced. It is still right, as an ordinary view.
                    Watch.check();
                }
            }
        }
        return List.copyOf(rollups);
    }

    /** The same rollup in another snapshot; null if that lacks it, or defines it otherwise. */
    @Nullable
    DefinedRollup sameIn(Snapshot snapshot, DefinedRollup defined) {
        for (DefinedRollup other : definedIn(snapshot)) {
            if (Key.of(other).equals(Key.of(defined))) {
                return other;
            }
        }
        return null;
    }

    LiveRollup live(DefinedRollup defined) {
        LiveRollup known = live.get(Key.of(defined));
        return known != null ? known : live.computeIfAbsent(Key.of(defined), key -> new LiveRollup(load(defined)));
    }

    private @Nullable RollupRows load(DefinedRollup defined) {
        try (Snapshot latest = store.snapshot()) {
            return sameIn(latest, defined) == null
                    ? null
                    : store.rollups().load(defined.rollup.table(), defined.fingerprint, latest);
        }
    }

    /** Lets go of the rows and the files of all rollups but these. */
    void keepOnly(List<DefinedRollup> kept) {
        Set<Key> keys = kept.stream().map(Key::of).collect(Collectors.toSet());
        for (Key key : List.copyOf(live.keySet())) {
            if (!keys.contains(key)) {
                Optional.ofNullable(live.remove(key)).ifPresent(LiveRollup::close);
            }
        }
        store.rollups().keepOnly(kept.stream().map(DefinedRollup::id).collect(Collectors.toSet()));
    }

    /** Saves each one's latest rows as they are, and lets go of them. */
    void close() {
        for (LiveRollup rollup : live.values()) {
            try (rollup;
                    RollupRows rows = rollup.use()) {
                if (rows != null && store.rollups().hasRoom()) {
                    Cleanup.attempt(() -> store.rollups().save(rows));
                }
            }
        }
    }
}
