package dev.asterism.engine.system;

import com.google.common.collect.Lists;
import dev.asterism.engine.access.Guard;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.Rights;
import dev.asterism.engine.access.Visibility;
import dev.asterism.engine.activity.Activity;
import dev.asterism.engine.activity.SessionActivity;
import dev.asterism.engine.oid.PartOids;
import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;
import dev.asterism.executor.expression.SessionLocks;
import dev.asterism.planner.PortableQueries;
import dev.asterism.planner.parser.Spelling;
import dev.asterism.planner.schema.SearchPath;
import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.Identified;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.commit.NamedSnapshots;
import dev.asterism.storage.journal.SequenceCounter;
import dev.asterism.storage.snapshot.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What one statement sees in the system views.
 *
 * @param visible the snapshot's catalog, without other sessions' temporary tables and what the role cannot use. Making it
 *     takes a look at every object, which {@link #objects} avoids.
 * @param initialSettings those that {@code RESET} restores
 */
public record Viewpoint(
        Supplier<Catalog> visible,
        Visibility visibility,
        Snapshot snapshot,
        Supplier<List<NamedSnapshots.Summary>> namedSnapshots,
        Activity activity,
        SessionActivity session,
        Guard guard,
        Settings settings,
        Settings initialSettings,
        RollupViews.Source rollups,
        PartOids parts,
        Outside outside) {
    /** What lies outside the snapshot, and is fetched only when a view needs it. */
    public interface Outside {
        SearchPath path();

        PortableQueries queries();

        /** May ask other databases, so the views that must always answer do without it. */
        Catalog withAttachedTables(Catalog visible);

        SequenceCounter.Position position(SequenceDefinition sequence);

        /** A setting as {@code SHOW} gives it. */
        String shown(Setting<?> setting);

        List<HeldLock> locks();

        Instant openedAt();
    }

    /** An advisory lock that a session holds, or waits for. */
    public record HeldLock(long sessionId, SessionLocks.Lock lock, boolean granted) {}

    public Rights rights() {
        return guard.rights();
    }

    Catalog catalog() {
        return visible.get();
    }

    /** The visible objects in a focus, each cut down to what the role may see. Attached tables are among them. */
    public Stream<Identified> objects(Focus focus) {
        return objects(focus, object -> true);
    }

    public Stream<Identified> objects(Focus focus, Predicate<Identified> wanted) {
        return Stream.concat(focus.among(snapshot.catalog(), parts), attachedTables(focus))
                .filter(wanted)
                .filter(visibility::shows)
                .map(visibility::cutDown);
    }

    public Stream<TableDefinition> tables(Focus focus) {
        return objects(focus, TableDefinition.class::isInstance).map(TableDefinition.class::cast);
    }

    /** An attached table has no id that lasts, so its oid comes of its name. */
    public long oidOfAttached(Identified table) {
        return parts.of(PartOids.Kind.ATTACHED_TABLE, PartOids.NO_WHOLE, Spelling.of(table));
    }

    /** The sessions that the role may see. */
    public Stream<SessionActivity> sessions() {
        return activity.sessions().filter(each -> shows(each.login()) || each.equals(session));
    }

    boolean shows(Login owner) {
        return rights().asLogin().oversees(owner);
    }

    private Stream<TableDefinition> attachedTables(Focus focus) {
        List<AttachmentDefinition> attachments = snapshot.catalog().attachments().stream()
                .filter(attachment -> visibility.showsSchema(attachment.name()))
                .toList();
        if (attachments.isEmpty()
                || (focus.oids() != null
                        && focus.oids().stream()
                                .flatMap(oid -> parts.find(oid).stream())
                                .noneMatch(part -> part.kind() == PartOids.Kind.ATTACHED_TABLE))) {
            return Stream.empty();
        }
        Catalog alone = Catalog.of(Lists.transform(attachments, AttachmentDefinition::name), List.of(), List.of())
                .withAttachments(attachments);
        return outside.withAttachedTables(alone).tables().stream()
                .filter(table -> focus.takes(oidOfAttached(table), table.name()));
    }
}
