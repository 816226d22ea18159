package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder of the real file system, locked for as long as this is open. */
public final class LocalDisk implements Disk {
    /** The file on which the lock is taken. */
    public static final String LOCK = "LOCK";

    private static final boolean CAN_SYNC_FOLDERS =
            !System.getProperty("os.name", "").startsWith("Windows");

    private final Path folder;
    private final boolean openToAll;
    private final @Nullable FolderLock lock;

    private LocalDisk(Path folder, boolean openToAll, @Nullable FolderLock lock) {
        this.folder = folder;
        this.openToAll = openToAll;
        this.lock = lock;
    }

    /** A folder within a database's, which only the caller knows of. */
    static LocalDisk unlocked(Path folder, Path database) {
        try {
            return new LocalDisk(folder, OwnerOnly.isOpenToAll(database), null);
        } catch (IOException e) {
            throw Folder.failure("open the folder", database.toString(), e);
        }
    }

    /** Locks a folder, which is made if it is missing. */
    public static LocalDisk open(Path folder) {
        try {
            makeDurably(folder.toAbsolutePath());
            Path real = folder.toRealPath();
            return new LocalDisk(real, OwnerOnly.isOpenToAll(real), FolderLock.acquire(real));
        } catch (FileAlreadyExistsException e) {
            throw new AsterismException(SqlState.IO_ERROR, e.getFile() + " is a file, not a folder", e);
        } catch (IOException e) {
            throw Folder.failure("open the folder", folder.toString(), e);
        }
    }

    /** Removes what writers under an earlier holder of the lock left uncommitted. */
    public void removeStaged() {
        StagingFolder.removeAll(folder);
    }

    /** In a folder that every account may enter, makes the database's files their owner's alone, as new ones are. */
    public void protect(Predicate<String> isOurs) {
        try {
            for (String name : openToAll ? list() : List.<String>of()) {
                if (name.equals(LOCK) || isOurs.test(name)) {
                    OwnerOnly.restrict(folder.resolve(name));
                }
            }
        } catch (IOException e) {
            // The files may be another account's, or on a file system that keeps no permissions.
            System.getLogger(LocalDisk.class.getName())
                    .log(Level.WARNING, "other accounts can read the database in " + folder + ": " + e);
        }
    }

    private static void makeDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            makeDurably(parent);
            OwnerOnly.createFolders(folder);
            sync(parent);
        }
    }

    static void sync(Path folder) throws IOException {
        try (Syncable names = openFolder(folder)) {
            names.sync();
        }
    }

    private static Syncable openFolder(Path folder) throws IOException {
        return CAN_SYNC_FOLDERS ? new SyncChannel(folder, StandardOpenOption.READ) : SyncChannel.NONE;
    }

    @Override
    public String describe(String name) {
        return folder.resolve(name).toString();
    }

    @Override
    public List<String> list() throws IOException {
        return list(folder);
    }

    static List<String> list(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.map(path -> String.valueOf(path.getFileName())).toList();
        }
    }

    @Override
    public DiskFile create(String name) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
        if (openToAll) {
            try {
                OwnerOnly.createFile(folder.resolve(name));
            } catch (IOException e) {
                throw LocalFile.explained(folder.resolve(name), e, 1);
            }
        }
        return new LocalFile(folder.resolve(name), true);
    }

    @Override
    public DiskFile open(String name, boolean writable) throws IOException {
        Path path = folder.resolve(name);
        if (Files.notExists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        return new LocalFile(path, writable);
    }

    @Override
    public void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
    }

    @Override
    public Syncable openFolder() throws IOException {
        return openFolder(folder);
    }

    @Override
    public long usableBytes() {
        return usableBytes(folder);
    }

    /** A file system that does not tell its size is taken to have room. */
    static long usableBytes(Path folder) {
        long usable = folder.toFile().getUsableSpace();
        return usable == 0 && folder.toFile().getTotalSpace() == 0 ? Long.MAX_VALUE : usable;
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }
}
