package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of the real file system, locked for as long as this is open.
 *
 * <p>It uses {@link RandomAccessFile}, because an interrupt closes a {@code FileChannel} for every thread, and a mapped
 * file can be neither unmapped nor safely truncated.
 */
public final class LocalDisk implements Disk {
    /** The file on which the lock is taken. */
    public static final String LOCK = "LOCK";

    private static final boolean CAN_SYNC_FOLDERS =
            !System.getProperty("os.name", "").startsWith("Windows");

    private final Path folder;
    private final @Nullable FolderLock lock;

    private LocalDisk(Path folder, @Nullable FolderLock lock) {
        this.folder = folder;
        this.lock = lock;
    }

    /** A folder that only the caller knows of. */
    static LocalDisk unlocked(Path folder) {
        return new LocalDisk(folder, null);
    }

    /** Locks a folder, which is made if it is missing. */
    public static LocalDisk open(Path folder) {
        try {
            makeDurably(folder.toAbsolutePath());
            Path real = folder.toRealPath();
            return new LocalDisk(real, FolderLock.acquire(real));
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

    private static void makeDurably(Path folder) throws IOException {
        Path parent = folder.getParent();
        if (parent != null && !Files.isDirectory(folder)) {
            makeDurably(parent);
            OwnerOnly.createFolders(folder);
            sync(parent);
        }
    }

    static void sync(Path folder) throws IOException {
        if (CAN_SYNC_FOLDERS) {
            // The only channel that ignores interrupts. Its force() is synchronous.
            try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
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
        return new LocalFile(folder.resolve(name), "rw");
    }

    @Override
    public DiskFile open(String name, boolean writable) throws IOException {
        Path path = folder.resolve(name);
        if (Files.notExists(path)) {
            throw new NoSuchFileException(path.toString());
        }
        return new LocalFile(path, writable ? "rw" : "r");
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
    public void syncFolder() throws IOException {
        sync(folder);
    }

    @Override
    public void close() throws IOException {
        if (lock != null) {
            lock.close();
        }
    }

    private static final class LocalFile implements DiskFile {
        private final Path path;
        private final RandomAccessFile file;

        LocalFile(Path path, String mode) throws IOException {
            this.path = path;
            this.file = new RandomAccessFile(path.toFile(), mode);
        }

        @Override
        public synchronized long size() throws IOException {
            return file.length();
        }

        @Override
        public synchronized void read(long position, byte[] bytes) throws IOException {
            file.seek(position);
            file.readFully(bytes);
        }

        @Override
        public synchronized void write(long position, byte[] bytes) throws IOException {
            try {
                file.seek(position);
                file.write(bytes);
            } catch (IOException e) {
                // Java passes on only the system's message, which may be translated; so look at the disk too.
                String message = String.valueOf(e.getMessage());
                boolean full = message.contains("space")
                        || message.contains("quota")
                        || path.toFile().getUsableSpace() < bytes.length;
                throw full ? new DiskFullException(e) : e;
            }
        }

        @Override
        public synchronized void truncate(long size) throws IOException {
            file.setLength(size);
        }

        @Override
        public void sync() throws IOException {
            file.getFD().sync();
        }

        @Override
        public synchronized void close() throws IOException {
            file.close();
        }
    }
}
