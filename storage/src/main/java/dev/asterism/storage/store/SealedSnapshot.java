package dev.asterism.storage.store;

import dev.asterism.storage.commit.NamedSnapshots;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.OpenFile;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.table.DatabaseState;
import java.util.List;

/** A pinned state with a manifest that needs no log. That manifest and the files that it names are a whole database. */
public final class SealedSnapshot implements AutoCloseable {
    private final Folder folder;
    private final DatabaseState state;
    private final Stored.Manifest manifest;
    private final Snapshot pin;

    SealedSnapshot(Folder folder, DatabaseState state, Stored.Manifest manifest, Runnable unpin) {
        this.folder = folder;
        this.state = state;
        this.manifest = manifest;
        this.pin = new PinnedSnapshot(state, unpin);
    }

    /** The bytes of a {@code MANIFEST} file. */
    public byte[] manifest() {
        return Framing.frame(Framing.manifestHeader(), manifest.toByteArray());
    }

    /** The extents and index files. They neither change nor go until this is closed. */
    public List<String> fileNames() {
        return state.files().stream().map(Extent::fileName).sorted().toList();
    }

    /** Opens one of those files for reading. The caller closes it. */
    public OpenFile open(String fileName) {
        return folder.open(fileName, false);
    }

    boolean keepAs(String name, NamedSnapshots snapshots) {
        return snapshots.create(name, state, manifest);
    }

    @Override
    public void close() {
        pin.close();
    }
}
