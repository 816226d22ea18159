package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a database's folder. That the lock file exists means nothing. */
final class FolderLock implements Closeable {
    private static final String NAME = "LOCK";

    /**
     * The folders that this process holds. The lock belongs to the whole process, and closing any handle on its file
     * would release it, so a second attempt must be turned away before it opens the file.
     */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final RandomAccessFile file;

    private FolderLock(Path folder, RandomAccessFile file) {
        this.folder = folder;
        this.file = file;
    }

    static FolderLock acquire(Path realFolder) throws IOException {
        if (!HELD.add(realFolder)) {
            throw inUse(realFolder, "this");
        }
        RandomAccessFile file = null;
        try {
            file = new RandomAccessFile(realFolder.resolve(NAME).toFile(), "rw");
            if (file.getChannel().tryLock() == null) {
                throw inUse(realFolder, "another");
            }
            return new FolderLock(realFolder, file);
        } catch (IOException | RuntimeException e) {
            release(realFolder, file);
            if (e instanceof OverlappingFileLockException) {
                throw inUse(realFolder, "this");
            }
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
