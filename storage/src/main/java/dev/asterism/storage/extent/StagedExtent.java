package dev.asterism.storage.extent;

import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import java.io.Serializable;

/** A finished and synced extent that waits in the staging folder to become part of a table. */
public final class StagedExtent implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String path;
    private final byte[] stored;

    /** The folder is the file's, relative to the database's. */
    public StagedExtent(String folder, Extent extent) {
        this.path = folder + "/" + extent.fileName();
        this.stored = extent.stored().toByteArray();
    }

    /** Moves the file among the database's own, under a new id. The work answers for it from then on. */
    public Extent moveInto(Scratch scratch) {
        ExtentSpace space = scratch.space();
        Stored.ExtentFile renumbered =
                Framing.parse(Stored.ExtentFile.parser(), stored, space.folder(), path).toBuilder()
                        .setId(space.newId())
                        .build();
        Extent extent = new Extent(space, FileKind.EXTENT, renumbered);
        space.folder().move(path, extent.fileName());
        scratch.add(extent);
        extent.verifyEnds();
        return extent;
    }
}
