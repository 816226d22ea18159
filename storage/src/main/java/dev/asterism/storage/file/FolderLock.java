package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a database's folder. That the lock file exists means nothing. */
final class FolderLock implements Closeable {

    /**
     * The folders that this process holds. The lock belongs to the whole process, and closing any handle on its file
     * would release it, so a second attempt must be turned away before it opens the file.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    /** Handles that met the lock of a copy of this class from another jar. They must stay open while it has the lock. */
    private static final Map<Path, RandomAccessFile> STRANDED = new ConcurrentHashMap<>();

    private final Path folder;
    private final RandomAccessFile file;

    private FolderLock(Path folder, RandomAccessFile file) {
        this.folder = folder;
        this.file = file;
    }

    static FolderLock acquire(Path realFolder) throws IOException {
        return acquire(realFolder, false);
    }

    /** Reads under a lock that other processes' readers share. A folder that was never opened has none to take. */
    static <T> T sharing(Path realFolder, Supplier<T> reading) throws IOException {
        if (Files.notExists(realFolder.resolve(LocalDisk.LOCK))) {
            return reading.get();
        }
        FolderLock lock = acquire(realFolder, true);
        try (lock) {
            return reading.get();
        }
    }

    private static FolderLock acquire(Path realFolder, boolean shared) throws IOException {
        if (!HELD.add(realFolder)) {
            throw inUse(realFolder, "this");
        }
        RandomAccessFile file = null;
        try {
            file = STRANDED.remove(realFolder);
            if (file != null) {
                // Throws while the other copy still has the lock.
                file.getChannel().tryLock(0, Long.MAX_VALUE, true);
                file.close();
            }
            file = new RandomAccessFile(realFolder.resolve(LocalDisk.LOCK).toFile(), shared ? "r" : "rw");
            if (file.getChannel().tryLock(0, Long.MAX_VALUE, shared) == null) {
                throw inUse(realFolder, "another");
            }
            return new FolderLock(realFolder, file);
        } catch (OverlappingFileLockException e) {
            STRANDED.put(realFolder, Objects.requireNonNull(file));
            HELD.remove(realFolder);
            throw inUse(realFolder, "this");
        } catch (IOException | RuntimeException | Error e) {
            release(realFolder, file);
            throw e;
        }
    }

    private static AsterismException inUse(Path folder, String which) {
        return new AsterismException(
                SqlState.OBJECT_IN_USE,
                "the database in %s is locked: %s process has it open".formatted(folder, which));
    }

    private static void release(Path folder, @Nullable RandomAccessFile file) throws IOException {
        try {
            if (file != null) {
                file.close();
            }
        } finally {
            HELD.remove(folder);
        }
    }

    @Override
    public void close() throws IOException {
        release(folder, file);
    }
}
