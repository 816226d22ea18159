package dev.asterism.storage.share;

import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentWriter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.StagingFolder;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.table.TableFiles;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;

/** Writes rows of a table as extents in a staging folder, with no lock. One thread uses it. */
public final class StagingWriter implements AutoCloseable {
    private final StagingFolder own;
    private final Folder folder;
    private final Scratch scratch;
    private final ExtentWriter writer;
    private boolean finished;

    public StagingWriter(StagingFolder staging, TableState table, StoreOptions options) {
        this.own = staging.createChild();
        this.folder = new Folder(own.open());
        this.scratch = new Scratch(options.spaceIn(folder), () -> {});
        this.writer = TableFiles.newWriter(table, scratch);
    }

    public void append(List<FlatVector> columns, int rowCount) {
        writer.append(columns, rowCount);
    }

    /** Makes the extents durable, and leaves them for {@code TableChange.adopt}. */
    public List<StagedExtent> finish() {
        List<Extent> extents = writer.finish();
        extents.forEach(Extent::sync);
        folder.sync();
        scratch.release(extents);
        finished = true;
        return extents.stream()
                .map(extent -> new StagedExtent(own.name(), extent))
                .toList();
    }

    /** Removes what was written, unless it was finished. */
    @Override
    public void close() {
        scratch.close();
        folder.close();
        if (!finished) {
            own.remove();
        }
    }
}
