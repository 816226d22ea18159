package dev.asterism.storage.commit;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.Cleanup;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.SnapshotFiles;
import dev.asterism.storage.table.DatabaseState;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** The states that were given a name. Their files stay until they are dropped, across restarts. */
public final class NamedSnapshots {
    private final Folder folder;
    private final Versions versions;
    private final Map<String, Kept> byFileName = new TreeMap<>();

    /** A named snapshot, with the size of all the files that it keeps alive. */
    public record Summary(String name, Instant created, long bytes) {}

    private record Kept(Summary summary, Set<Extent> files) {}

    NamedSnapshots(Folder folder, Versions versions, Map<String, Recovery> stored) {
        this.folder = folder;
        this.versions = versions;
        stored.forEach(
                (fileName, each) -> keep(fileName, each.manifest(), each.state().files()));
    }

    private void keep(String fileName, Stored.Manifest manifest, Set<Extent> files) {
        Summary summary = new Summary(
                manifest.getSnapshotName(),
                Instant.EPOCH.plus(manifest.getSnapshotMicros(), ChronoUnit.MICROS),
                files.stream().mapToLong(Extent::fileBytes).sum());
        versions.hold(files);
        byFileName.put(fileName, new Kept(summary, files));
    }

    public synchronized List<Summary> list() {
        return byFileName.values().stream().map(Kept::summary).toList();
    }

    public synchronized boolean exists(String name) {
        return byFileName.containsKey(SnapshotFiles.fileName(name));
    }

    /** Names a state that the caller has pinned. Returns false if the name is taken. */
    public synchronized boolean create(String name, DatabaseState state, Stored.Manifest image) {
        if (exists(name)) {
            return false;
        }
        Stored.Manifest manifest = image.toBuilder()
                .setSnapshotName(name)
                .setSnapshotMicros(TimeUnit.MILLISECONDS.toMicros(System.currentTimeMillis()))
                .build();
        String fileName = SnapshotFiles.fileName(name);
        // Kept first: after a failure its file may be there, and then it stays listed until it can be dropped.
        keep(fileName, manifest, state.files());
        try {
            SnapshotFiles.write(folder, fileName, manifest);
        } catch (RuntimeException | Error e) {
            Cleanup.attempt(() -> drop(name));
            throw e;
        }
        return true;
    }

    /** Changes the attachments that each snapshot's file holds. */
    public synchronized void rewriteAttachments(UnaryOperator<AttachmentDefinition> change) {
        byFileName.keySet().forEach(fileName -> SnapshotFiles.rewriteAttachments(folder, fileName, change));
    }

    /** Removes a snapshot, and the files that only it needed. Returns false if there is none of that name. */
    public synchronized boolean drop(String name) {
        String fileName = SnapshotFiles.fileName(name);
        Kept kept = byFileName.get(fileName);
        if (kept == null) {
            return false;
        }
        SnapshotFiles.remove(folder, fileName);
        byFileName.remove(fileName);
        versions.release(kept.files());
        return true;
    }
}
