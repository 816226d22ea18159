package dev.asterism.engine.system;

import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.setting.Settings;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.commit.NamedSnapshots;
import dev.asterism.storage.snapshot.Snapshot;
import java.util.List;
import java.util.function.Supplier;

/**
 * What one statement sees in the system views.
 *
 * @param catalog the snapshot's, without other sessions' temporary tables and what the role cannot use
 * @param withAttachedTables may ask other databases, so the views that must always answer do without it
 * @param initialSettings those that {@code RESET} restores
 */
public record Viewpoint(
        Catalog catalog,
        Supplier<Catalog> withAttachedTables,
        Snapshot snapshot,
        Supplier<List<NamedSnapshots.Summary>> namedSnapshots,
        Activity activity,
        SessionActivity session,
        Rights rights,
        Settings settings,
        Settings initialSettings,
        RollupViews.Source rollups) {
    boolean shows(Login owner) {
        return rights.asLogin().oversees(owner);
    }
}
