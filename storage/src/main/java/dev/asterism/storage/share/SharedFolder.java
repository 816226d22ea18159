package dev.asterism.storage.share;

import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.ReadOnlyDisk;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.SnapshotFiles;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.table.TableState;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** A database's folder, read without owning it and without changing it. Threads may share it, and it needs no closing. */
public final class SharedFolder {
    /** An extent's directories take some tens of kilobytes for each column that was read. */
    private static final int MAX_KNOWN_FILES = 512;

    private final Path path;
    private final ReadOnlyDisk disk;
    private final ExtentSpace space;

    /**
     * Cached blocks belong to these. A key holds a checksum that covers all the file's rows, so it never stands for a
     * file of another database that took this one's place.
     */
    private final Map<Stored.ExtentFile, Extent> known = new LinkedHashMap<>(16, 0.75f, true);

    public SharedFolder(Path path, BlockCache cache) {
        this.path = path;
        this.disk = new ReadOnlyDisk(path);
        this.space = StoreOptions.defaults().withCache(cache).spaceIn(new Folder(disk));
    }

    public boolean holdsDatabase() {
        return Files.isDirectory(path) && Journal.exists(space.folder());
    }

    /** A named snapshot, whoever has the database open. */
    public SharedState named(String snapshot) {
        requireDatabase();
        String fileName = SnapshotFiles.fileName(snapshot);
        if (Files.notExists(path.resolve(fileName))) {
            throw new AsterismException(
                    SqlState.UNDEFINED_OBJECT, "snapshot \"%s\" does not exist in %s".formatted(snapshot, path));
        }
        return read(fileName);
    }

    /** The last committed state of a database that nobody has open; {@code OBJECT_IN_USE} if somebody has. */
    public SharedState closed() {
        requireDatabase();
        return disk.whileClosed(() -> read(Journal.MANIFEST));
    }

    /** The last committed state of a database that the caller has open, and does not change meanwhile. */
    public SharedState owned() {
        return read(Journal.MANIFEST);
    }

    public TableState open(Excerpt excerpt) {
        return excerpt.open(new TableEdits(space, this::file), space.folder());
    }

    private SharedState read(String manifest) {
        return new SharedState(new Recovery(space, manifest, new TableEdits(space, this::file)).state());
    }

    private void requireDatabase() {
        if (!holdsDatabase()) {
            throw new AsterismException(SqlState.UNDEFINED_FILE, "there is no database in " + path);
        }
    }

    private synchronized Extent file(FileKind kind, Stored.ExtentFile stored) {
        Extent file = known.computeIfAbsent(stored, key -> new Extent(space, kind, key));
        if (known.size() > MAX_KNOWN_FILES) {
            // Whoever still reads it goes on: closing only gives up its cached blocks.
            Iterator<Extent> oldest = known.values().iterator();
            oldest.next().close();
            oldest.remove();
        }
        return file;
    }
}
