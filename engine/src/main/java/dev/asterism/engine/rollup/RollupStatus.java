package dev.asterism.engine.rollup;

import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.rollup.RollupRows;
import dev.asterism.storage.rollup.RowChanges;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What {@code information_schema.rollups} shows of one rollup.
 *
 * @param currentShare of its fact rows, the share that need no correction
 * @param trouble why queries do without it; null if they use it
 */
public record RollupStatus(
        long rows,
        long bytes,
        long uses,
        double currentShare,
        @Nullable String trouble) {
    /** Of a materialized view that is a rollup; null unless each of its tables passes a test. */
    public static @Nullable RollupStatus of(
            ViewDefinition view, Rollups rollups, Snapshot snapshot, RollupRunner runner, Predicate<Long> mayTellOf) {
        DefinedRollup defined = rollups.definedIn(snapshot).stream()
                .filter(each -> each.id() == view.id())
                .findFirst()
                .orElse(null);
        if (defined == null) {
            return new RollupStatus(0, 0, 0, 0, "its query no longer has the shape of a rollup");
        }
        if (!defined.tableIds.stream().allMatch(mayTellOf)) {
            return null;
        }
        LiveRollup live = rollups.live(defined);
        try (RollupRows rows = live.use()) {
            return rows == null
                    ? new RollupStatus(0, 0, live.uses.sum(), 0, live.trouble())
                    : new RollupStatus(
                            rows.data().rowCount(),
                            rows.bytes(),
                            live.uses.sum(),
                            currentShare(defined, rows, snapshot, runner),
                            live.trouble());
        }
    }

    private static double currentShare(DefinedRollup defined, RollupRows rows, Snapshot snapshot, RollupRunner runner) {
        int fact = defined.shape.fact(snapshot);
        long before = rows.basis(defined.shape.tables().get(fact).id()).rowCount();
        long both = before + defined.data(fact, snapshot).rowCount();
        RowChanges changes = ChangedFacts.of(defined, fact, rows, snapshot, runner, Long.MAX_VALUE);
        return changes == null ? 0 : 1 - (double) changes.count() / (double) Math.max(1, both);
    }
}
