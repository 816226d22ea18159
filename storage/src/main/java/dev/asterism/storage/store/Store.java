package dev.asterism.storage.store;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.commit.Committer;
import dev.asterism.storage.commit.NamedSnapshots;
import dev.asterism.storage.commit.Numbers;
import dev.asterism.storage.commit.Version;
import dev.asterism.storage.compaction.BackgroundCompaction;
import dev.asterism.storage.compaction.Compactor;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.file.Disk;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.LocalDisk;
import dev.asterism.storage.file.MemoryDisk;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.SnapshotFiles;
import dev.asterism.storage.rollup.RollupFiles;
import dev.asterism.storage.snapshot.RowConditions;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.transaction.Transaction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One database's rows and definitions, under snapshot isolation. Threads may share it. */
public final class Store implements AutoCloseable {
    private final ExtentSpace space;
    private final Committer committer;
    private final Compactor compactor;
    private final @Nullable BackgroundCompaction background;
    private final RollupFiles rollups;
    private final boolean outlivesClose;

    private Store(ExtentSpace space, StoreOptions options, boolean outlivesClose) {
        this.space = space;
        this.outlivesClose = outlivesClose;
        if (!Journal.exists(space.folder())) {
            Journal.create(space.folder());
        }
        this.committer = new Committer(space, outlivesClose && options.background());
        this.compactor = new Compactor(space, committer);
        try (Snapshot first = snapshot()) {
            this.rollups = new RollupFiles(
                    space, committer.versions(), committer.diskReserve(), first.catalog(), outlivesClose);
        }
        this.background =
                options.background() ? new BackgroundCompaction(space, committer.diskReserve(), compactor) : null;
    }

    /** Locks a folder and recovers the database in it, or starts one there. */
    public static Store open(Path folder, StoreOptions options) {
        LocalDisk disk = LocalDisk.open(folder);
        disk.removeStaged();
        disk.protect(name -> Journal.isOurs(name) || SnapshotFiles.isFileName(name));
        return open(disk, options);
    }

    /** Opens the database on a disk, which is the store's to close from now on. */
    public static Store open(Disk disk, StoreOptions options) {
        return open(disk, options, true);
    }

    /** A database that is gone once it is closed. */
    public static Store inMemory(StoreOptions options) {
        return open(new MemoryDisk(options.cache().pool()), options, false);
    }

    private static Store open(Disk disk, StoreOptions options, boolean outlivesClose) {
        Folder folder = new Folder(disk, options.handles());
        try {
            return new Store(options.spaceIn(folder), options, outlivesClose);
        } catch (RuntimeException | Error e) {
            folder.close();
            throw e;
        }
    }

    /** Verifies every checksum and invariant of a database that is not open, and changes nothing. */
    public static CheckReport check(Path folder) {
        return check(folder, RowConditions.NONE);
    }

    /** The same, for a database that may have partial unique indexes. */
    public static CheckReport check(Path folder, RowConditions conditions) {
        requireStored(folder);
        return check(LocalDisk.open(folder), conditions);
    }

    /** Copies a backup, or any database that is not open, into a folder that is missing or empty. */
    public static CopyReport restore(Path backup, Path target, CopyWatcher watcher) {
        requireStored(backup);
        return FolderCopy.restore(backup, target, watcher);
    }

    /** Fails unless a folder holds a database, or the remains of one. It changes nothing, as locking the folder would. */
    public static void requireStored(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new AsterismException(SqlState.UNDEFINED_FILE, "there is no folder " + folder);
        }

        if (Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .noneMatch(Journal::isOurs)) {
            throw new AsterismException(SqlState.UNDEFINED_FILE, "there is no database in " + folder);
        }
    }

    /** Checks the database on a disk, and closes the disk. */
    public static CheckReport check(Disk disk) {
        return check(disk, RowConditions.NONE);
    }

    private static CheckReport check(Disk disk, RowConditions conditions) {
        try (Folder folder = new Folder(disk)) {
            return Verifier.check(
                    StoreOptions.defaults().withConditions(conditions).spaceIn(folder));
        }
    }

    /** Pins the last committed state. The caller closes it. */
    public Snapshot snapshot() {
        space.folder().requireOpen();
        Version version = committer.versions().pin();
        return new PinnedSnapshot(version.state(), () -> committer.versions().unpin(version));
    }

    /** Starts a transaction on the last committed state. */
    public Transaction begin() {
        space.folder().requireOpen();
        return transaction(committer.versions().pin(), Set.of());
    }

    /**
     * Starts a transaction that goes first: until it is over, other commits to these tables wait. So its thread must
     * not wait for anything else, such as a client.
     *
     * @param checkCancelled runs while this waits for another such transaction, and throws to give up
     */
    public Transaction beginReserving(Set<Long> tableIds, Runnable checkCancelled) {
        Set<Long> reserved = Set.copyOf(tableIds);
        return transaction(committer.reserve(reserved, checkCancelled), reserved);
    }

    private Transaction transaction(Version start, Set<Long> reserved) {
        return new StoreTransaction(space, committer, start, reserved, background);
    }

    public RollupFiles rollups() {
        return rollups;
    }

    /** Why a commit that adds a row would fail now, in words that name no file; empty if it would not. */
    public Optional<String> whyNoWrites() {
        if (!space.folder().isWritable()) {
            return Optional.of("a sync has failed, or it is closed");
        }
        return committer.diskReserve().leavesRoom() ? Optional.empty() : Optional.of("its disk is full");
    }

    /** How many snapshots and transactions are open, the store's own included. */
    public long pinnedSnapshots() {
        return committer.versions().pinCount();
    }

    public Numbers numbers() {
        return new Numbers(committer);
    }

    /** An id for a new table, view, named object or counter. */
    public long newTableId() {
        return space.newId();
    }

    /** Seals the tails, merges undersized extents, and empties the log. */
    public void checkpoint() {
        checkpoint(() -> {});
    }

    /** A checkpoint that stops, leaving all as it was, once {@code checkCancelled} throws. */
    public void checkpoint(Runnable checkCancelled) {
        compactor.checkpoint(checkCancelled);
    }

    /** Makes a checkpoint that also gives back the room of deleted rows. */
    public void vacuum() {
        vacuum(id -> true, () -> {});
    }

    public void vacuum(long tableId) {
        vacuum(id -> id == tableId, () -> {});
    }

    public void vacuum(LongPredicate tableIds, Runnable checkCancelled) {
        compactor.vacuum(tableIds, checkCancelled);
    }

    /**
     * Copies the last committed state into a folder that is missing or empty. It only reads this store, so commits go on, and it works where writes no longer do.
     *
     * @param selection may take tables out of the catalog
     */
    public CopyReport backUp(Path target, UnaryOperator<Catalog> selection, CopyWatcher watcher) {
        space.folder().requireOpen();
        Version version = committer.versions().pin();
        try {
            DatabaseState state =
                    version.state().withCatalog(selection.apply(version.state().catalog()));
            byte[] manifest = Framing.frame(
                    Framing.manifestHeader(), committer.journal().image(state).toByteArray());
            return new FolderCopy(space.folder(), state, watcher).to(target, List.of(), manifest);
        } finally {
            committer.versions().unpin(version);
        }
    }

    /**
     * Seals the tails, and keeps the state that follows under a name, for other processes to read. Rows committed
     * meanwhile are held by its manifest itself. Returns false if the name is taken.
     */
    public boolean createSnapshot(String name, Runnable checkCancelled) {
        if (!outlivesClose) {
            throw AsterismException.unsupported("a named snapshot of a database in memory");
        }
        if (committer.snapshots().exists(name)) {
            return false;
        }
        checkpoint(checkCancelled);
        Version version = committer.versions().pin();
        try {
            DatabaseState state = version.state();
            return committer.snapshots().create(name, state, committer.journal().image(state));
        } finally {
            committer.versions().unpin(version);
        }
    }

    /** Every attachment that the manifest, the log or a named snapshot held on opening, detached ones included. */
    public Set<AttachmentDefinition> recoveredAttachments() {
        return committer.recoveredAttachments();
    }

    /** Changes the attachments so that no file keeps their old form. No transaction may be open. */
    public void rewriteAttachments(UnaryOperator<AttachmentDefinition> change) {
        try (Scratch none = new Scratch(space, () -> {})) {
            committer.checkpoint(
                    (state, maps) -> state.withCatalog(state.catalog()
                            .withAttachments(state.catalog().attachments().stream()
                                    .map(change)
                                    .toList())),
                    none);
        }
        committer.snapshots().rewriteAttachments(change);
    }

    /** Returns false if no snapshot has the name. */
    public boolean dropSnapshot(String name) {
        return committer.snapshots().drop(name);
    }

    public List<NamedSnapshots.Summary> namedSnapshots() {
        return committer.snapshots().list();
    }

    /** Releases the folder. A transaction that is still open can no longer commit. */
    @Override
    public void close() {
        if (background != null) {
            background.close();
        }
        compactor.stop();
        committer.close(outlivesClose);
    }
}
