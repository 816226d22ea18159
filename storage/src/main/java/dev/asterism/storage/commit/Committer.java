package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.TableState;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Puts commits and checkpoints in one order, and publishes each once it is durable.
 *
 * <p>A commit is validated and written to the log under one lock. It waits for the sync outside that lock, so the
 * commits that arrive during one sync share the next.
 */
public final class Committer {
    private final ExtentSpace space;
    private final Folder folder;
    private final Journal journal;
    private final Versions versions;
    private final NamedSnapshots snapshots;
    private final Set<AttachmentDefinition> recoveredAttachments = new HashSet<>();
    private final Object order = new Object();
    private final Reservations reservations = new Reservations(order);
    /** The last version in the order. It may not be durable yet, and so not published. */
    private volatile Version latest;

    private final Object syncTurn = new Object();
    private boolean syncing;

    /** A change of how rows are stored that leaves them the same. */
    public interface Rewrite {
        /** Applies it to the latest state, and adds the map of each extent and tail that it replaces. */
        DatabaseState apply(DatabaseState latest, Map<Long, PositionMap> maps);
    }

    public Committer(ExtentSpace space) {
        this.space = space;
        this.folder = space.folder();
        Recovery recovery = new Recovery(space);
        Map<String, Recovery> named = recovery.readSnapshots();
        Set<Extent> needed = new HashSet<>(recovery.files());
        named.values().forEach(snapshot -> needed.addAll(snapshot.state().files()));
        this.journal = new Journal(space, recovery, needed);
        this.latest = new Version(0, recovery.state(), new Relocations(Map.of()));
        this.versions = new Versions(latest, recovery.files(), needed);
        this.snapshots = new NamedSnapshots(folder, versions, named);
        recoveredAttachments.addAll(recovery.attachments());
        named.values().forEach(snapshot -> recoveredAttachments.addAll(snapshot.attachments()));
    }

    public Set<AttachmentDefinition> recoveredAttachments() {
        return Set.copyOf(recoveredAttachments);
    }

    public NamedSnapshots snapshots() {
        return snapshots;
    }

    public Versions versions() {
        return versions;
    }

    public Journal journal() {
        return journal;
    }

    /** Pins the latest version, and holds back other commits to some tables until they are released. */
    public Version reserve(Set<Long> tableIds, Runnable checkCancelled) {
        synchronized (order) {
            reservations.awaitFree(tableIds, checkCancelled);
            return pinLatest(state -> reservations.hold(tableIds));
        }
    }

    public void release(Set<Long> tableIds) {
        synchronized (order) {
            reservations.release(tableIds);
        }
    }

    /**
     * Commits a transaction's state, taking from {@code files} those that it needs.
     *
     * @param hasReserved whether it holds tables itself; then it waits for no others, so no two wait for each other
     * @return the tables that it changed, as it left them
     */
    public List<TableState> commit(
            Version start, DatabaseState own, Scratch files, boolean hasReserved, Runnable checkCancelled) {
        if (!files.isEmpty()) {
            syncNames(files.madeAmong(own.files()));
        }
        Rebase rebase = new Rebase(start, own);
        Version version;
        Stored.Edit.Builder edit = Stored.Edit.newBuilder();
        try {
            synchronized (order) {
                if (!hasReserved && !reservations.isEmpty()) {
                    reservations.awaitFree(own.changedSince(start.state()), checkCancelled);
                }
                version = sequence(start, rebase, edit, files);
            }
        } catch (AsterismException e) {
            if (e.state() == SqlState.WRITE_CONFLICT) {
                // A retry must see the winner, or it would lose to it again.
                awaitDurable(latest);
            }
            throw e;
        }
        awaitDurable(version);
        return edit.getTablesList().stream()
                .map(table -> version.state().table(table.getTableId()))
                .toList();
    }

    private Version sequence(Version start, Rebase rebase, Stored.Edit.Builder edit, Scratch files) {
        folder.requireWritable();
        DatabaseState before = latest.state();
        try (Scratch scratch = new Scratch(space, () -> {})) {
            DatabaseState merged = rebase.onto(before, scratch);
            if (!scratch.isEmpty()) {
                syncNames(scratch.madeAmong(merged.files()));
                scratch.moveTo(files, merged.files());
            }
            if (!merged.catalog().equals(before.catalog())) {
                edit.setCatalog(CatalogCodec.difference(before.catalog(), merged.catalog()));
            }
            DatabaseState redefined = before.withCatalog(merged.catalog());
            rebase.encode(redefined, journal.counters(), edit, scratch);
            List<Extent> added = files.isEmpty() ? List.of() : files.madeAmong(merged.files());
            Stored.Edit logged = edit.setNextId(space.nextId().get()).build();
            journal.append(logged);
            try {
                files.release(added);
                // The transaction's own snapshots pin the version that it started on, and read these files too.
                versions.add(added, start.number());
                DatabaseState state = new TableEdits(space, added).apply(redefined, logged);
                latest = new Version(latest.number() + 1, state, latest.relocations());
                return latest;
            } catch (RuntimeException | Error e) {
                throw folder.failFinally(new AsterismException(
                        SqlState.INTERNAL_ERROR, "a logged commit could not be applied in memory: " + e, e));
            }
        }
    }

    /** A file is named in the log only after its bytes and its name are durable. */
    private void syncNames(List<Extent> files) {
        if (!files.isEmpty()) {
            files.forEach(Extent::sync);
            folder.sync();
        }
    }

    /** Returns once a version is published. One waiter syncs for all who came before it started. */
    private void awaitDurable(Version version) {
        if (!takeSyncTurn(version)) {
            return;
        }
        try {
            Version covered = latest;
            journal.sync();
            versions.publish(covered);
        } finally {
            synchronized (syncTurn) {
                syncing = false;
                syncTurn.notifyAll();
            }
        }
    }

    /** Returns false if another thread published the version meanwhile. An interrupt is kept for later. */
    private boolean takeSyncTurn(Version version) {
        boolean interrupted = false;
        try {
            synchronized (syncTurn) {
                while (syncing && versions.current().number() < version.number()) {
                    try {
                        syncTurn.wait();
                    } catch (InterruptedException e) {
                        interrupted = true;
                    }
                }
                if (versions.current().number() >= version.number()) {
                    return false;
                }
                syncing = true;
                return true;
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Shows the latest state to {@code prepare} while no commit can start, and pins that state. */
    public Version pinLatest(Consumer<DatabaseState> prepare) {
        synchronized (order) {
            folder.requireWritable();
            awaitDurable(latest);
            prepare.accept(latest.state());
            return versions.pin();
        }
    }

    /** Applies a rewrite and writes the manifest, taking from {@code files}, which are synced, those that it needs. */
    public void checkpoint(Rewrite rewrite, Scratch files) {
        synchronized (order) {
            folder.requireWritable();
            awaitDurable(latest);
            Map<Long, PositionMap> maps = new HashMap<>();
            DatabaseState state = rewrite.apply(latest.state(), maps);
            if (state.equals(latest.state()) && !journal.hasRecords()) {
                return;
            }
            List<Extent> added = files.madeAmong(state.files());
            journal.checkpoint(state);
            files.release(added);
            Relocations relocations =
                    maps.isEmpty() ? latest.relocations() : latest.relocations().append(maps);
            Version version = new Version(latest.number() + 1, state, relocations);
            versions.add(added, version.number());
            versions.keepOnly(version);
            // Published first, so that nobody waits for it and syncs a log that has nothing to do with it.
            versions.publish(version);
            latest = version;
        }
    }

    /** Releases the folder. With {@code checkpoint}, first empties the log, so that any later damage to it shows. */
    public void close(boolean checkpoint) {
        synchronized (order) {
            try (Scratch none = new Scratch(space, () -> {})) {
                if (checkpoint && folder.isWritable()) {
                    checkpoint((state, maps) -> state, none);
                }
            } catch (AsterismException e) {
                // The log still holds every commit, so a full disk costs only a longer next opening.
                if (e.state() != SqlState.DISK_FULL) {
                    throw e;
                }
            } finally {
                versions.close();
                folder.close();
            }
        }
    }
}
