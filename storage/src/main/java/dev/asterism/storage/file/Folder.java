package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Disk} as the store uses it: failures carry a SQLSTATE and the file's name, and a failed sync is final.
 *
 * <p>After a failed sync nobody knows what the disk holds, and a retry could report success for pages that the kernel
 * has dropped. So from then on nothing is written, synced or deleted until the database is opened again.
 */
public final class Folder implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Folder.class.getName());

    private final Disk disk;
    private final HandleCache handles;
    private volatile @Nullable Throwable failedSync;
    private volatile boolean closed;

    private interface Opener<T> {
        T open() throws IOException;
    }

    public Folder(Disk disk) {
        this(disk, new HandleCache());
    }

    public Folder(Disk disk, HandleCache handles) {
        this.disk = disk;
        this.handles = handles;
    }

    public String describe(String name) {
        return disk.describe(name);
    }

    public List<String> list() {
        try {
            return disk.list();
        } catch (IOException e) {
            throw failure("list", describe(""), e);
        }
    }

    public long usableBytes() {
        return disk.usableBytes();
    }

    public OpenFile create(String name) {
        requireWritable();
        OpenFile file = new OpenFile(this, name, false);
        try {
            file.take(withHandle(() -> disk.create(name)), true);
            return file;
        } catch (IOException e) {
            delete(name);
            throw failure("create", describe(name), e);
        }
    }

    /**
     * Opens a file that the database needs, so its absence is damage. A writable one keeps its handle until it is closed,
     * so that a lack of handles never stops a write to it.
     */
    public OpenFile open(String name, boolean writable) {
        requireOpen();
        OpenFile file = new OpenFile(this, name, writable);
        file.take(openHandle(name, writable), writable);
        return file;
    }

    DiskFile openHandle(String name, boolean writable) {
        try {
            return withHandle(() -> disk.open(name, writable));
        } catch (NoSuchFileException e) {
            throw damaged(name, "it is missing");
        } catch (IOException e) {
            throw failure("open", describe(name), e);
        }
    }

    /** Java does not tell a lack of handles from other failures, so any is tried again with the idle handles closed. */
    private <T> T withHandle(Opener<T> opener) throws IOException {
        handles.makeRoom(2);
        try {
            return opener.open();
        } catch (NoSuchFileException | DiskFullException e) {
            throw e;
        } catch (IOException e) {
            handles.trimTo(0);
            return opener.open();
        }
    }

    void closeHandle(Syncable handle, String name) {
        try {
            handle.close();
        } catch (IOException e) {
            // Whatever had to be durable was synced before.
            LOG.log(Level.DEBUG, "cannot close " + describe(name), e);
        }
    }

    HandleCache handles() {
        return handles;
    }

    /** Writes and syncs a whole file. Its name is durable only after {@link #sync}. */
    public void write(String name, byte[] bytes) {
        try (OpenFile file = create(name)) {
            file.write(0, bytes);
            file.sync();
        }
    }

    public byte[] read(String name) {
        try (OpenFile file = open(name, false)) {
            return file.read(0, Math.toIntExact(file.size()));
        }
    }

    /** Puts one file in the place of another, durably. After a failure, either may be the one there. */
    public void replace(String from, String to) {
        move(from, to);
        sync();
    }

    /** Gives a file another name, which is durable only after {@link #sync}. */
    public void move(String from, String to) {
        requireWritable();
        try {
            disk.rename(from, to);
        } catch (IOException e) {
            throw failure("move", describe(from), e);
        }
    }

    /** Removes a file that nothing needs. One that cannot be removed now is removed when the database next opens. */
    public void delete(String name) {
        if (isWritable()) {
            try {
                disk.delete(name);
            } catch (IOException e) {
                LOG.log(Level.DEBUG, "cannot delete " + describe(name), e);
            }
        }
    }

    /** Removes a file, if it is there, so that no crash brings it back. */
    public void deleteDurably(String name) {
        requireWritable();
        try {
            disk.delete(name);
        } catch (IOException e) {
            throw failure("delete", describe(name), e);
        }
        sync();
    }

    /** Makes the names of the files durable. Failing to open the folder is not a failed sync. */
    public void sync() {
        requireWritable();
        Syncable names;
        try {
            names = withHandle(disk::openFolder);
        } catch (IOException e) {
            throw failure("open", describe(""), e);
        }
        try {
            sync(names, "");
        } finally {
            closeHandle(names, "");
        }
    }

    /** An {@link Error} counts as a failed sync too, since it may have come while the failure was being reported. */
    void sync(Syncable handle, String name) {
        try {
            handle.sync();
        } catch (IOException | RuntimeException | Error e) {
            // Noted before anything is allocated.
            failedSync = e;
            AsterismException failure = new AsterismException(
                    SqlState.IO_ERROR, "cannot sync %s: %s".formatted(describe(name), e.getMessage()), e);
            failedSync = failure;
            throw failure;
        }
    }

    public boolean isWritable() {
        return !closed && failedSync == null;
    }

    public void requireWritable() {
        requireOpen();
        Throwable cause = failedSync;
        if (cause != null) {
            throw new AsterismException(
                    SqlState.IO_ERROR,
                    "the database takes no writes until it is opened again, after this: " + cause.getMessage(),
                    cause);
        }
    }

    public void requireOpen() {
        if (closed) {
            throw new AsterismException(SqlState.CONNECTION_DOES_NOT_EXIST, "the database is closed");
        }
    }

    public AsterismException damaged(String name, String reason) {
        return new AsterismException(SqlState.DATA_CORRUPTED, "%s is damaged: %s".formatted(describe(name), reason));
    }

    static AsterismException failure(String verb, String path, IOException cause) {
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new AsterismException(
                cause instanceof DiskFullException ? SqlState.DISK_FULL : SqlState.IO_ERROR,
                "cannot %s %s: %s".formatted(verb, path, reason),
                cause);
    }

    /** Closes every file that is still open, and releases the folder. */
    @Override
    public void close() {
        closed = true;
        try (disk) {
            handles.files().stream().filter(file -> equals(file.folder())).forEach(OpenFile::close);
        } catch (IOException e) {
            throw failure("unlock", describe(""), e);
        }
    }
}
