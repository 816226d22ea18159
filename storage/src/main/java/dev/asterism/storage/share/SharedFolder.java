package dev.asterism.storage.share;

import dev.asterism.storage.cache.BoundedCache;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.RowSet;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.ReadOnlyDisk;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.journal.Journal;
import dev.asterism.storage.journal.Recovery;
import dev.asterism.storage.journal.SnapshotFiles;
import dev.asterism.storage.journal.TableEdits;
import dev.asterism.storage.store.StoreOptions;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.type.DataType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database's folder, read without owning it and without changing it. Threads may share it, and it needs no closing.
 *
 * <p>What it remembers of a file is kept by a checksum that covers all the file's rows, so it never stands for a file of
 * another database that has taken this one's place.
 */
public final class SharedFolder {
    /** An extent's directories take about 13 KB for each column that was read. */
    private static final int MAX_OPEN_FILES = 512;

    /** Each takes about 400 bytes. */
    private static final int MAX_RANGES = 100_000;

    private final Path path;
    private final ReadOnlyDisk disk;
    private final StoreOptions options;

    /** Cached blocks belong to these. Closing one only gives up its blocks, so whoever still reads it goes on. */
    private final BoundedCache<Stored.ExtentFile, Extent> open = new BoundedCache<>(MAX_OPEN_FILES, Extent::close);

    private final BoundedCache<RangeKey, ColumnRange> ranges = new BoundedCache<>(MAX_RANGES);

    private record RangeKey(
            Stored.ExtentFile file,
            int columnId,
            DataType type,
            @Nullable Object fillValue) {}

    public SharedFolder(Path path, StoreOptions options) {
        this.path = path;
        this.disk = new ReadOnlyDisk(path);
        this.options = options;
    }

    public boolean holdsDatabase() {
        return Files.isDirectory(path) && Journal.exists(new Folder(disk));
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

    /** Rows whose blocks stay in the cache for the next excerpt with the same extents. */
    public TableState open(Excerpt excerpt) {
        ExtentSpace space = newSpace();
        return excerpt.open(new TableEdits(space, this::file), space.folder());
    }

    /** The directory is read through an extent of its own and dropped, since a table may have many thousands. */
    ColumnRange range(TableDefinition table, Part part, int columnId) {
        if (!(part.rows() instanceof Extent extent)) {
            return rangeOf(table, part.rows(), columnId);
        }
        ColumnDefinition column = table.column(columnId);
        RangeKey key = new RangeKey(extent.stored(), columnId, column.type(), column.fillValue());
        ColumnRange range = ranges.get(key);
        if (range == null) {
            range = rangeOf(table, new Extent(newSpace(), FileKind.EXTENT, key.file()), columnId);
            ranges.put(key, range);
        }
        return range;
    }

    private static ColumnRange rangeOf(TableDefinition table, RowSet rows, int columnId) {
        TableState empty = TableState.empty(table);
        return ColumnRange.of(
                empty.withParts(empty.parts().plus(List.of(Part.of(rows))))
                        .segments()
                        .get(0),
                columnId);
    }

    private SharedState read(String manifest) {
        ExtentSpace space = newSpace();
        return new SharedState(this, new Recovery(space, manifest, new TableEdits(space, List.of())).state());
    }

    /** A folder remembers what was opened through it, so each use has its own, which is dropped with it. */
    private ExtentSpace newSpace() {
        return options.spaceIn(new Folder(disk));
    }

    private void requireDatabase() {
        if (!holdsDatabase()) {
            throw new AsterismException(SqlState.UNDEFINED_FILE, "there is no database in " + path);
        }
    }

    private Extent file(FileKind kind, Stored.ExtentFile stored) {
        return open.computeIfAbsent(stored, key -> new Extent(newSpace(), kind, key));
    }
}
