package dev.asterism.storage.rollup;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.catalog.ViewDefinition;
import dev.asterism.storage.commit.Versions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.DiskReserve;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.table.TableState;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes rollups' rows, and keeps one version of each across restarts. Threads may share it. */
public final class RollupFiles {
    private static final System.Logger LOG = System.getLogger(RollupFiles.class.getName());

    private final ExtentSpace space;
    private final Folder folder;
    private final Versions versions;
    private final DiskReserve reserve;
    private final boolean outlivesClose;

    /** By the id of each rollup that has a file, what that holds. */
    private final Map<Long, Saved> saved = new HashMap<>();

    private record Saved(
            Stored.Rollup message,
            List<Extent> extents,
            @Nullable RollupRows source) {}

    /** Reads the files of the rollups that a catalog has, and removes all others. */
    public RollupFiles(
            ExtentSpace space, Versions versions, DiskReserve reserve, Catalog catalog, boolean outlivesClose) {
        this.space = space;
        this.folder = space.folder();
        this.versions = versions;
        this.reserve = reserve;
        this.outlivesClose = outlivesClose;
        Set<String> unused = new HashSet<>(folder.list());
        unused.removeIf(name -> !FileKind.isOfRollup(name));
        for (long id : idsWithFiles(catalog, unused)) {
            try {
                Stored.Rollup message = read(folder, id);
                List<Extent> extents = RollupCodec.extents(message, space);
                if (extents.stream().map(Extent::fileName).allMatch(unused::contains)) {
                    keep(id, new Saved(message, extents, null));
                    versions.adopt(extents);
                    unused.remove(FileKind.ROLLUP.fileName(id));
                    extents.forEach(extent -> unused.remove(extent.fileName()));
                }
            } catch (AsterismException e) {
                LOG.log(Level.WARNING, "a rollup will be computed again: " + e.getMessage());
            }
        }
        unused.forEach(folder::delete);
    }

    private static List<Long> idsWithFiles(Catalog catalog, Collection<String> names) {
        return names.isEmpty()
                ? List.of()
                : catalog.views().stream()
                        .map(ViewDefinition::id)
                        .filter(id -> names.contains(FileKind.ROLLUP.fileName(id)))
                        .toList();
    }

    private static Stored.Rollup read(Folder folder, long id) {
        String name = FileKind.ROLLUP.fileName(id);
        return Framing.parse(
                Stored.Rollup.parser(), Framing.unframe(folder, name, Framing.header(FileKind.ROLLUP)), folder, name);
    }

    /** A check of every byte for each rollup of a closed database, which gives the names of its files. */
    public static List<Supplier<List<String>>> checks(ExtentSpace space, Catalog catalog) {
        return idsWithFiles(catalog, Set.copyOf(space.folder().list())).stream()
                .<Supplier<List<String>>>map(id -> () -> {
                    List<String> names = new ArrayList<>(List.of(FileKind.ROLLUP.fileName(id)));
                    for (Extent extent : RollupCodec.extents(read(space.folder(), id), space)) {
                        extent.verify();
                        names.add(extent.fileName());
                    }
                    return names;
                })
                .toList();
    }

    /** Whether rollups may take room. On a disk that is nearly full, it is left to writers. */
    public boolean hasRoom() {
        return !reserve.isDiskLow();
    }

    /** How many rows a block has, which are few enough to handle at any time. */
    public int blockRows() {
        return space.blockRows();
    }

    /** Starts rows afresh. The caller closes the writer. */
    public RollupWriter write(TableDefinition columns, Runnable checkCancelled) {
        return new RollupWriter(space, versions, TableState.empty(columns), null, false, checkCancelled);
    }

    /** Starts rows that follow those of a version, for all sessions or for one. The caller closes the writer. */
    public RollupWriter appendTo(RollupRows earlier, boolean isShared, Runnable checkCancelled) {
        return new RollupWriter(space, versions, earlier.rows, earlier.uncorrected, isShared, checkCancelled);
    }

    /** The saved rows, if they have this fingerprint and a committed snapshot still has their basis. The caller closes them. */
    public synchronized @Nullable RollupRows load(TableDefinition columns, String fingerprint, Snapshot snapshot) {
        Saved file = saved.get(columns.id());
        if (file == null || !file.message().getFingerprint().equals(fingerprint)) {
            return null;
        }
        Map<Long, TableState> basis = new HashMap<>();
        for (Stored.BasisTable table : file.message().getBasisList()) {
            TableState then = RollupCodec.basis(table, RollupRows.stateIn(snapshot, table.getTableId()));
            if (then == null) {
                return null;
            }
            basis.put(table.getTableId(), then);
        }
        TableState rows = RollupCodec.rows(file.message(), file.extents(), columns, space);
        return new RollupRows(space, versions, rows, rows, basis, RollupCodec.facts(file.message()));
    }

    /** Makes a version, whose basis is committed, the one that the next opening finds. */
    public synchronized void save(RollupRows version) {
        if (!outlivesClose) {
            return;
        }
        long id = version.rows.id();
        Saved old = saved.get(id);
        if (old != null && version.equals(old.source())) {
            return;
        }
        Saved file = new Saved(RollupCodec.encode(version), version.rows.files().toList(), version);
        if (old != null && file.message().equals(old.message())) {
            keep(id, file);
            return;
        }
        List<Extent> fresh = file.extents().stream()
                .filter(extent -> old == null || !old.extents().contains(extent))
                .toList();
        if (!fresh.isEmpty()) {
            fresh.forEach(Extent::sync);
            folder.sync();
        }
        String next = FileKind.ROLLUP.fileName(space.newId());
        boolean isReplacing = false;
        try {
            folder.write(
                    next,
                    Framing.frame(
                            Framing.header(FileKind.ROLLUP), file.message().toByteArray()));
            isReplacing = true;
            folder.replace(next, FileKind.ROLLUP.fileName(id));
        } catch (RuntimeException | Error e) {
            folder.delete(next);
            if (isReplacing) {
                // Either version may be the one there, so neither may stay.
                Cleanup.attempt(() -> remove(id));
            }
            throw e;
        }
        keep(id, file);
    }

    private void keep(long id, Saved file) {
        versions.borrow(file.extents());
        Saved old = saved.put(id, file);
        if (old != null) {
            versions.giveBack(old.extents());
        }
    }

    /** Removes what is saved of every rollup but these. */
    public synchronized void keepOnly(Set<Long> ids) {
        List.copyOf(saved.keySet()).stream().filter(id -> !ids.contains(id)).forEach(this::remove);
    }

    private void remove(long id) {
        folder.deleteDurably(FileKind.ROLLUP.fileName(id));
        Saved old = saved.remove(id);
        if (old != null) {
            versions.giveBack(old.extents());
        }
    }
}
