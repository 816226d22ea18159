package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Where other processes write extents for one change. Only the holder of the database's lock makes one, and whatever is
 * left there is removed when the database is next opened.
 *
 * @param database the database's folder
 * @param name this folder's path within that
 */
public record StagingFolder(String database, String name) implements Serializable {
    private static final System.Logger LOG = System.getLogger(StagingFolder.class.getName());
    private static final String ROOT = "STAGING";

    public static StagingFolder create(Path database) {
        StagingFolder staging = new StagingFolder(database.toString(), ROOT + "/" + UUID.randomUUID());
        try {
            Files.createDirectories(staging.path());
        } catch (IOException e) {
            throw Folder.failure("create", staging.path().toString(), e);
        }
        return staging;
    }

    /** A new folder in this one, for one writer. It fails once this one is removed, so a late writer leaves nothing. */
    public StagingFolder createChild() {
        StagingFolder child = new StagingFolder(database, name + "/" + UUID.randomUUID());
        try {
            Files.createDirectory(child.path());
        } catch (NoSuchFileException e) {
            throw new AsterismException(
                    SqlState.IO_ERROR,
                    "cannot write in %s: the write is over, or the folder is not shared with this machine"
                            .formatted(path()),
                    e);
        } catch (IOException e) {
            throw Folder.failure("create", child.path().toString(), e);
        }
        return child;
    }

    /** Opens this folder for its one writer. */
    public Disk open() {
        return LocalDisk.unlocked(path(), Path.of(database));
    }

    /** Renames the folder first, so that a writer that is still at work can add nothing more to it. */
    public void remove() {
        Path doomed = path();
        try {
            doomed = Files.move(doomed, Path.of(database, name + ".removed"));
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "cannot rename " + doomed, e);
        }
        removeTree(doomed);
    }

    /** Removes every staging folder of a database. */
    static void removeAll(Path database) {
        removeTree(database.resolve(ROOT));
    }

    private Path path() {
        return Path.of(database, name);
    }

    private static void removeTree(Path root) {
        if (Files.notExists(root)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException | UncheckedIOException e) {
            // A writer is still at work there. The next opening tries again.
            LOG.log(Level.DEBUG, "cannot remove " + root, e);
        }
    }
}
