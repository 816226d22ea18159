package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.DiskReserve;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.table.DatabaseState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Puts commits and checkpoints in one order, and publishes each once it is durable.
 *
 * <p>A commit is validated and written to the log under one lock. It waits for the sync outside that lock, so the
 * commits that arrive during one sync share the next.
 *
 * <p>Both kinds of change are worked out in memory first, and their new files are taken from their maker before the
 * journal may name them. So a failure at any point, an {@link Error} included, removes no file that the journal names.
 */
public final class Committer {
    /** Position maps may take this share of the budget before they go to disk. */
    private static final int RELOCATIONS_SHARE = 32;

    private final ExtentSpace space;
    private final Folder folder;
    private final Journal journal;
    private final Versions versions;
    private final NamedSnapshots snapshots;
    private final Set<AttachmentDefinition> recoveredAttachments = new HashSet<>();
    private final CommittedMemory memory;
    private final DiskReserve reserve;
    private final GroupSync syncs;
    private final RowClaims claims = new RowClaims();
    private final Object order = new Object();
    private final Reservations reservations = new Reservations(order);
    /** The last version in the order. It may not be durable yet, and so not published. */
    private volatile Version latest;

    /** The links whose maps may still be on the heap. Only compaction, which runs alone, uses this. */
    private final List<Relocations> unspilled = new ArrayList<>();

    private record Logged(Version version, Committed effects) {}

    /** A change of how rows are stored that leaves them the same. */
    public interface Rewrite {
        /** Applies it to the latest state, and adds the map of each extent and tail that it replaces. */
        DatabaseState apply(DatabaseState latest, Map<Long, PositionMap> maps);
    }

    public Committer(ExtentSpace space, boolean keepsReserve) {
        this.space = space;
        this.folder = space.folder();
        Recovery recovery = new Recovery(space);
        Map<String, Recovery> named = recovery.readSnapshots();
        Set<Extent> needed = new HashSet<>(recovery.files());
        named.values().forEach(snapshot -> needed.addAll(snapshot.state().files()));
        this.journal = new Journal(space, recovery, needed);
        this.latest = new Version(0, recovery.state(), new Relocations(space, Map.of()));
        this.versions = new Versions(latest, recovery.files(), needed);
        this.snapshots = new NamedSnapshots(folder, versions, named);
        recoveredAttachments.addAll(recovery.attachments());
        named.values().forEach(snapshot -> recoveredAttachments.addAll(snapshot.attachments()));
        this.syncs = new GroupSync(journal, versions, () -> latest);
        this.reserve = new DiskReserve(folder, journal, recovery.state(), keepsReserve);
        this.memory = new CommittedMemory(space.cache().pool(), versions);
        memory.advance(latest);
    }

    public Set<AttachmentDefinition> recoveredAttachments() {
        return Set.copyOf(recoveredAttachments);
    }

    public CommittedMemory memory() {
        return memory;
    }

    public DiskReserve diskReserve() {
        return reserve;
    }

    public NamedSnapshots snapshots() {
        return snapshots;
    }

    public RowClaims claims() {
        return claims;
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
     */
    public Committed commit(
            Version start,
            DatabaseState own,
            Scratch files,
            RowClaims.Holder claimed,
            boolean hasReserved,
            Runnable checkCancelled) {
        if (!files.isEmpty()) {
            syncNames(files.madeAmong(own.filesOfTablesNewSince(start.state())));
        }
        Rebase rebase = new Rebase(start, own);
        Runnable noteClaims = () -> claimed.commit(rebase.deltas(), latest);
        Logged logged;
        try {
            synchronized (order) {
                if (!hasReserved && !reservations.isEmpty()) {
                    reservations.awaitFree(own.changedSince(start.state()), checkCancelled);
                }
                logged = sequence(start, rebase, files, claimed);
                Cleanup.attempt(noteClaims);
            }
        } catch (AsterismException e) {
            if (e.state() == SqlState.WRITE_CONFLICT) {
                // A retry must see the winner, or it would lose to it again.
                syncs.await(latest);
            }
            throw e;
        }
        try {
            syncs.await(logged.version());
        } catch (Error e) {
            if (!syncs.isPublished(logged.version())) {
                throw outcomeUnknown(e);
            }
        }
        return logged.effects();
    }

    /** Commits a transaction that has claimed rows and changed nothing. */
    public void commit(RowClaims.Holder claimed) {
        synchronized (order) {
            syncs.await(latest);
            claimed.check(List.of(), latest.state());
            claimed.commit(List.of(), latest);
        }
    }

    private Logged sequence(Version start, Rebase rebase, Scratch files, RowClaims.Holder claimed) {
        folder.requireWritable();
        if (journal.isInDoubt()) {
            checkpointUnchanged();
        }
        DatabaseState before = latest.state();
        DatabaseState merged;
        DatabaseState redefined;
        Stored.Edit.Builder builder = Stored.Edit.newBuilder();
        try (Scratch scratch = new Scratch(space, () -> {})) {
            merged = rebase.onto(before, scratch);
            claimed.check(rebase.deltas(), before);
            if (!scratch.isEmpty()) {
                syncNames(scratch.madeAmong(merged.files()));
                scratch.moveTo(files, merged.files());
            }
            if (!merged.catalog().equals(before.catalog())) {
                builder.setCatalog(CatalogCodec.difference(before.catalog(), merged.catalog()));
            }
            redefined = before.withCatalog(merged.catalog());
            rebase.encode(redefined, journal.counters(), builder, scratch);
        }
        Stored.Edit edit = builder.setNextId(space.nextId().get()).build();
        boolean removes = Committed.removes(before, merged, edit.getCatalog());
        if (!removes) {
            reserve.require();
        }
        List<Extent> added = files.isEmpty() ? List.of() : files.madeAmong(merged.filesOfTablesNewSince(before));
        DatabaseState state = new TableEdits(space, added).apply(redefined, edit);
        Version version = new Version(latest.number() + 1, state, latest.relocations());
        Logged logged = new Logged(version, new Committed(state.newSince(before), removes, !added.isEmpty()));
        Runnable append = () -> journal.append(edit);
        Runnable count = () -> {
            memory.advance(version);
            reserve.add(added);
        };
        try {
            // The transaction's own snapshots pin the version that it started on, and read these files too.
            name(added, files, start.number(), removes ? () -> reserve.lendIfFull(append) : append);
        } catch (Error e) {
            if (journal.isInDoubt()) {
                throw outcomeUnknown(e);
            }
            throw e;
        }
        latest = version;
        journal.settle();
        Cleanup.attempt(count);
        return logged;
    }

    /** Does something while no commit or checkpoint can start, with the log ready for a record. */
    <T> T inOrder(Supplier<T> work) {
        synchronized (order) {
            folder.requireWritable();
            if (journal.isInDoubt()) {
                checkpointUnchanged();
            }
            return work.get();
        }
    }

    /** Makes an edit durable that changes no row and no definition. Call it {@linkplain #inOrder in order}. */
    void logAndSync(Stored.Edit.Builder edit) {
        Version version = new Version(latest.number() + 1, latest.state(), latest.relocations());
        journal.append(edit.setNextId(space.nextId().get()).build());
        latest = version;
        journal.settle();
        syncs.await(version);
    }

    private static AsterismException outcomeUnknown(Error cause) {
        return new AsterismException(
                SqlState.TRANSACTION_RESOLUTION_UNKNOWN,
                "the commit may or may not take effect, after this: " + cause,
                cause);
    }

    /** A file is named in the log only after its bytes and its name are durable. */
    private void syncNames(List<Extent> files) {
        if (!files.isEmpty()) {
            files.forEach(Extent::sync);
            folder.sync();
        }
    }

    /** Writes to the journal what names some new files. After a failure they return to their maker, unless it may name them. */
    private void name(List<Extent> added, Scratch maker, long firstReader, Runnable writing) {
        versions.add(added, firstReader);
        maker.release(added);
        try {
            writing.run();
        } catch (RuntimeException | Error e) {
            if (!journal.isInDoubt()) {
                versions.remove(added);
                maker.takeBack(added);
            }
            throw e;
        }
    }

    /** Shows the latest state to {@code prepare} while no commit can start, and pins that state. */
    public Version pinLatest(Consumer<DatabaseState> prepare) {
        synchronized (order) {
            folder.requireWritable();
            syncs.await(latest);
            prepare.accept(latest.state());
            return versions.pin();
        }
    }

    /** Applies a rewrite and writes the manifest, taking from {@code files}, which are synced, those that it needs. */
    public void checkpoint(Rewrite rewrite, Scratch files) {
        synchronized (order) {
            folder.requireWritable();
            syncs.await(latest);
            Version before = latest;
            Map<Long, PositionMap> maps = new HashMap<>();
            DatabaseState state = rewrite.apply(before.state(), maps);
            if (state.equals(before.state()) && !journal.hasRecords() && !journal.isInDoubt()) {
                return;
            }
            boolean moves = !maps.isEmpty();
            Relocations link = moves ? new Relocations(space, maps) : before.relocations();
            Version version = new Version(before.number() + 1, state, link);
            name(
                    files.madeAmong(state.files()),
                    files,
                    version.number(),
                    () -> reserve.lendIfFull(() -> journal.checkpoint(state)));
            try {
                // Published first, so that nobody waits for it and syncs a log that has nothing to do with it.
                versions.publish(version);
            } finally {
                if (syncs.isPublished(version)) {
                    latest = version;
                    if (moves) {
                        before.relocations().append(link);
                    }
                    journal.settle();
                }
            }
            Cleanup.attempt(() -> retireReplaced(version, moves));
        }
    }

    private void retireReplaced(Version version, boolean moves) {
        if (moves) {
            versions.drop(0, version.number(), version.relocations()::release);
            version.relocations().count();
            unspilled.add(version.relocations());
        }
        versions.keepOnly(version);
        memory.advance(version);
        reserve.measure(version.state());
        versions.releaseUnread(version.number() - 1);
    }

    /** Moves to disk the position maps that old snapshots keep, if they take too much of the heap. */
    public void spillRelocations() {
        unspilled.removeIf(link -> link.countedBytes() == 0);
        if (unspilled.stream().mapToLong(Relocations::countedBytes).sum()
                > space.cache().pool().capacity() / RELOCATIONS_SHARE) {
            unspilled.forEach(Relocations::spill);
        }
    }

    private void checkpointUnchanged() {
        try (Scratch none = new Scratch(space, () -> {})) {
            checkpoint((state, maps) -> state, none);
        }
    }

    /** Releases the folder. With {@code checkpoint}, first empties the log, so that any later damage to it shows. */
    public void close(boolean checkpoint) {
        synchronized (order) {
            try (folder) {
                try {
                    if (checkpoint && folder.isWritable()) {
                        checkpointUnchanged();
                        reserve.trimForClosing();
                    }
                } catch (AsterismException e) {
                    // The log still holds every commit, so a full disk costs only a longer next opening.
                    if (e.state() != SqlState.DISK_FULL) {
                        throw e;
                    }
                } finally {
                    memory.close();
                    versions.close();
                }
            }
        }
    }
}
