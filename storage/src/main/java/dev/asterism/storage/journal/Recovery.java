package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.codec.CatalogCodec;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.table.DatabaseState;
import dev.asterism.storage.table.RowMask;
import dev.asterism.storage.table.RowMaskCodec;
import dev.asterism.storage.table.TableState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the last durable state of a database: the manifest, then the log. It changes no file. */
public final class Recovery {
    private final ExtentSpace space;
    private final Folder folder;
    private final TableEdits edits;
    private final SequenceCounters counters = new SequenceCounters();
    private final FirstVersionIdentities identities = new FirstVersionIdentities();
    private final Map<Long, SavedMarkers> markers = new HashMap<>();
    private final Set<AttachmentDefinition> attachments = new HashSet<>();
    private final Stored.Manifest manifest;
    private final int version;
    private DatabaseState state = DatabaseState.nothing();
    private long logEnd;
    private long logSequence;

    /** An extent's delete markers, as a file holds them. */
    record SavedMarkers(RowMask rows, Stored.MarkerFile file) {
        String fileName() {
            return FileKind.MARKERS.fileName(file.getFileId());
        }
    }

    public Recovery(ExtentSpace space) {
        this(space, Journal.MANIFEST, new TableEdits(space, List.of()));
        state = state.withCatalog(identities.withSequences(state.catalog(), counters, space::newId));
    }

    /** Reads the state that a file of the manifest's form describes. */
    public Recovery(ExtentSpace space, String manifestName, TableEdits edits) {
        this.space = space;
        this.folder = space.folder();
        this.edits = edits;
        byte[] framed = folder.read(manifestName);
        byte[] message = Framing.unframe(framed, folder, manifestName, Framing.manifestHeader());
        this.version = Framing.version(framed);
        this.manifest = Framing.parse(Stored.Manifest.parser(), message, folder, manifestName);
        replay(manifest.getState());
        manifest.getMarkersList().forEach(this::readMarkers);
        LogFormat log = log();
        if (log != null) {
            replayLog(log);
        }
    }

    /** The named snapshots by their files' names. They and this state have one object for each file that they share. */
    public Map<String, Recovery> readSnapshots() {
        TableEdits shared = new TableEdits(space, files());
        Map<String, Recovery> snapshots = new HashMap<>();
        SnapshotFiles.list(folder).forEach(name -> snapshots.put(name, new Recovery(space, name, shared)));
        return snapshots;
    }

    public Stored.Manifest manifest() {
        return manifest;
    }

    /** The version of the format that the manifest was written in. */
    int version() {
        return version;
    }

    public DatabaseState state() {
        return state;
    }

    /** The extents and index files that the manifest or the log names, whether or not the state still has them. */
    public Collection<Extent> files() {
        return edits.files();
    }

    /** The files that the state was read from: the manifest, the delete markers and the log. */
    public List<String> journalFiles() {
        List<String> names = new ArrayList<>(List.of(Journal.MANIFEST));
        markers.values().forEach(saved -> names.add(saved.fileName()));
        LogFormat log = log();
        if (log != null) {
            names.add(log.fileName());
        }
        return names;
    }

    /** The attachments that the manifest or the log names, whether or not the state still has them. */
    public Set<AttachmentDefinition> attachments() {
        return attachments;
    }

    SequenceCounters counters() {
        return counters;
    }

    Map<Long, SavedMarkers> markers() {
        return markers;
    }

    @Nullable
    LogFormat log() {
        return manifest.getLogId() == 0 ? null : new LogFormat(manifest.getLogId(), manifest.getLogSalt());
    }

    LogWriter resume(LogFormat log) {
        return LogWriter.resume(folder, log, logEnd, logSequence);
    }

    private void readMarkers(Stored.MarkerFile file) {
        String name = FileKind.MARKERS.fileName(file.getFileId());
        byte[] message = Framing.unframe(folder, name, Framing.header(FileKind.MARKERS));
        if (Framing.checksum(message) != file.getChecksum()) {
            throw folder.damaged(name, "it is not the file that the manifest names");
        }
        TableState table = state.table(file.getTableId());
        RowMask rows = RowMaskCodec.decode(
                Framing.parse(Stored.Positions.parser(), message, folder, name),
                table.parts().get(file.getExtentId()).rows().blockRows());
        state = state.with(table.withDeleted(Map.of(file.getExtentId(), rows)));
        markers.put(file.getExtentId(), new SavedMarkers(rows, file));
    }

    private void replayLog(LogFormat log) {
        try (OpenFile file = folder.open(log.fileName(), false)) {
            LogReader reader = new LogReader(folder, file, log);
            for (byte[] message = reader.next(); message != null; message = reader.next()) {
                replay(Framing.parse(Stored.Edit.parser(), message, folder, file.name()));
            }
            logEnd = reader.end();
            logSequence = reader.sequence();
        }
    }

    private void replay(Stored.Edit edit) {
        space.nextId().accumulateAndGet(edit.getNextId(), Math::max);
        edit.getPositionsList().forEach(counters::recover);
        identities.read(edit);
        if (edit.hasCatalog()) {
            state = state.withCatalog(CatalogCodec.apply(state.catalog(), edit.getCatalog()));
            attachments.addAll(state.catalog().attachments());
        }
        state = edits.apply(state, edit);
    }
}
