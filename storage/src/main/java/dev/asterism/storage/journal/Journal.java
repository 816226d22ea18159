package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowMaskCodec;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The manifest, which holds one whole state, and the log of the commits since. One thread at a time appends or makes a
 * checkpoint; another may sync during an append.
 *
 * <p>A failure can leave the journal <i>in doubt</i>: the disk may hold a record or a manifest that its caller never
 * heard succeed. Then no file that either could name may be removed, and nothing is appended until a checkpoint has
 * replaced both.
 */
public final class Journal {
    public static final String MANIFEST = "MANIFEST";
    public static final String NEXT_MANIFEST = "MANIFEST.next";

    private final ExtentSpace space;
    private final Folder folder;
    private final SequenceCounters counters;
    private Map<Long, Recovery.SavedMarkers> markers;
    private volatile @Nullable LogWriter log;
    private volatile long tailBytes;
    private volatile long manifestBytes;
    private volatile boolean inDoubt;
    /** The logs and marker files that only an earlier manifest, or one in doubt, names. */
    private final Set<String> obsolete = new HashSet<>();

    /** Takes over a recovered database: settles the log's end, then removes all but the files that are needed. */
    public Journal(ExtentSpace space, Recovery recovery, Collection<Extent> files) {
        this.space = space;
        this.folder = space.folder();
        this.counters = recovery.counters();
        this.markers = recovery.markers();
        this.tailBytes = tailBytes(recovery.state());
        this.manifestBytes = recovery.manifest().getSerializedSize();
        // A killed process may have left the manifest's name unsynced, and we are about to rely on it.
        folder.sync();
        Set<String> needed = new HashSet<>();
        files.forEach(file -> needed.add(file.fileName()));
        markers.values().forEach(saved -> needed.add(saved.fileName()));
        LogFormat format = recovery.log();
        if (format != null) {
            log = recovery.resume(format);
            needed.add(format.fileName());
        }
        for (String name : folder.list()) {
            OptionalLong id = FileKind.idOf(name);
            id.ifPresent(used -> space.nextId().accumulateAndGet(used + 1, Math::max));
            if (name.equals(NEXT_MANIFEST)
                    || name.equals(SnapshotFiles.UNFINISHED)
                    || (id.isPresent() && !needed.contains(name) && !FileKind.isOfRollup(name))) {
                folder.delete(name);
            }
        }
        if (format == null) {
            checkpoint(recovery.state());
            settle();
        } else {
            // An earlier release would misread our records, so they wait for a manifest that it refuses.
            inDoubt = recovery.version() < Framing.VERSION;
        }
    }

    /** Whether a folder holds a database. Data files without a manifest are damage, never a place for a new one. */
    public static boolean exists(Folder folder) {
        List<String> names = folder.list();
        if (!names.contains(MANIFEST) && names.stream().anyMatch(Journal::isOurs)) {
            throw folder.damaged(MANIFEST, "it is missing, though the folder holds data files");
        }
        return names.contains(MANIFEST);
    }

    /** Whether a name is the manifest's or a data file's. */
    public static boolean isOurs(String name) {
        return name.equals(MANIFEST) || FileKind.idOf(name).isPresent();
    }

    /** Starts a database with a manifest that names no other file, so that a crash never leaves files without one. */
    public static void create(Folder folder) {
        Stored.Manifest.Builder manifest = Stored.Manifest.newBuilder();
        manifest.getStateBuilder().setNextId(1).getCatalogBuilder().addSchemas(Catalog.DEFAULT_SCHEMA);
        writeNextManifest(folder, manifest.build());
        folder.replace(NEXT_MANIFEST, MANIFEST);
    }

    public SequenceCounters counters() {
        return counters;
    }

    /**
     * Logs a commit, whose files are durable. The journal is then in doubt until the caller, having taken the commit as
     * its own, calls {@link #settle}. If this fails, the log is as it was or the journal is in doubt.
     */
    public void append(Stored.Edit edit) {
        byte[] message = edit.toByteArray();
        inDoubt = true;
        try {
            log().append(message);
        } catch (RuntimeException | Error e) {
            log().cutOff();
            inDoubt = false;
            throw e;
        }
    }

    public boolean isInDoubt() {
        return inDoubt;
    }

    public void sync() {
        log().sync();
    }

    public boolean hasRecords() {
        return log().recordBytes() > 0;
    }

    public long logBytes() {
        return log().recordBytes();
    }

    /** The size of the manifest and the log, which is about the most that the next manifest can take. */
    public long fileBytes() {
        return manifestBytes + logBytes();
    }

    /** About how much a restart would have to load: the log, and the tails that the manifest holds. */
    public long backlogBytes() {
        return log().recordBytes() + tailBytes;
    }

    /** Whether the manifest holds more rows of tails than a later state has, so that a checkpoint would shrink it. */
    public boolean holdsDroppedTails(DatabaseState state) {
        return tailBytes(state) < tailBytes;
    }

    /**
     * Makes a state, whose extents and index files are synced, the manifest's, and starts an empty log. The journal is
     * then in doubt until the caller, having taken that state as its own, calls {@link #settle}. If this fails before the
     * manifest is replaced, everything is as it was.
     */
    public void checkpoint(DatabaseState state) {
        List<String> made = new ArrayList<>();
        Map<Long, Recovery.SavedMarkers> saved = new LinkedHashMap<>();
        long newTailBytes = tailBytes(state);
        LogWriter old = log;
        LogWriter next = null;
        boolean replacing = false;
        try {
            saveMarkers(state, saved, made);
            LogFormat format =
                    new LogFormat(space.newId(), ThreadLocalRandom.current().nextLong());
            made.addAll(List.of(format.fileName(), NEXT_MANIFEST));
            next = LogWriter.create(folder, format);
            Stored.Manifest.Builder builder = Stored.Manifest.newBuilder()
                    .setState(encode(state, false, SequenceCounter::settle))
                    .setLogId(format.id())
                    .setLogSalt(format.salt());
            saved.values().forEach(each -> builder.addMarkers(each.file()));
            Stored.Manifest manifest = builder.build();
            writeNextManifest(folder, manifest);
            folder.sync();

            obsolete.addAll(made);
            obsolete.addAll(fileNames());
            replacing = true;
            inDoubt = true;
            folder.replace(NEXT_MANIFEST, MANIFEST);
            manifestBytes = manifest.getSerializedSize();
        } catch (RuntimeException | Error e) {
            if (next != null) {
                next.close();
            }
            if (!replacing) {
                made.forEach(folder::delete);
            }
            throw e;
        }
        log = next;
        markers = saved;
        tailBytes = newTailBytes;
        if (old != null) {
            old.close();
        }
    }

    /** Ends the doubt after an append or a checkpoint, and removes the files that the manifest has replaced. */
    public void settle() {
        inDoubt = false;
        if (obsolete.isEmpty()) {
            return;
        }
        Cleanup.attempt(() -> {
            obsolete.removeAll(fileNames());
            obsolete.remove(NEXT_MANIFEST);
            obsolete.forEach(folder::delete);
            obsolete.clear();
        });
    }

    /** The log and the marker files that are in use. */
    private Set<String> fileNames() {
        Set<String> names = new HashSet<>();
        markers.values().forEach(saved -> names.add(saved.fileName()));
        if (log != null) {
            names.add(log().fileName());
        }
        return names;
    }

    private LogWriter log() {
        return Objects.requireNonNull(log);
    }

    private static void writeNextManifest(Folder folder, Stored.Manifest manifest) {
        folder.write(NEXT_MANIFEST, Framing.frame(Framing.manifestHeader(), manifest.toByteArray()));
    }

    private void saveMarkers(DatabaseState state, Map<Long, Recovery.SavedMarkers> saved, List<String> made) {
        for (TableState table : state.tables()) {
            for (Part part : table.parts().all()) {
                if (part.isTail() || part.deleted().isEmpty()) {
                    continue;
                }
                // Committed markers only grow, so an equal count means an equal set.
                Recovery.SavedMarkers known = markers.get(part.id());
                if (known == null || known.rows().count() != part.deleted().count()) {
                    byte[] message = RowMaskCodec.encode(part.deleted()).toByteArray();
                    Stored.MarkerFile file = Stored.MarkerFile.newBuilder()
                            .setTableId(table.id())
                            .setExtentId(part.id())
                            .setFileId(space.newId())
                            .setChecksum(Framing.checksum(message))
                            .build();
                    known = new Recovery.SavedMarkers(part.deleted(), file);
                    made.add(known.fileName());
                    folder.write(known.fileName(), Framing.frame(Framing.header(FileKind.MARKERS), message));
                }
                saved.put(part.id(), known);
            }
        }
    }

    /** A manifest that holds a state with all its delete markers, and has no log. */
    public Stored.Manifest image(DatabaseState state) {
        return Stored.Manifest.newBuilder()
                .setState(encode(state, true, SequenceCounter::position))
                .build();
    }

    private Stored.Edit encode(
            DatabaseState state,
            boolean withExtentMarkers,
            Function<SequenceCounter, SequenceCounter.Position> position) {
        Stored.Edit.Builder edit = Stored.Edit.newBuilder()
                .setCatalog(CatalogCodec.difference(DatabaseState.nothing().catalog(), state.catalog()));
        for (TableState table : state.tables()) {
            Stored.TableEdit.Builder stored = edit.addTablesBuilder().setTableId(table.id());
            table.parts().all().forEach(part -> TableEdits.addPart(stored, part, withExtentMarkers));
            table.indexes().forEach((columnIds, runs) -> TableEdits.addRuns(stored, columnIds, runs, true));
        }
        counters.addTo(edit, state.catalog().objects().stream(), position);
        return edit.setNextId(space.nextId().get()).build();
    }

    private static long tailBytes(DatabaseState state) {
        return state.tables().stream()
                .flatMap(table -> table.parts().all().stream())
                .mapToLong(part -> part.rows() instanceof TailRows rows ? rows.bytes() : 0)
                .sum();
    }
}
