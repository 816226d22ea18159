package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    private final Set<OpenFile> openFiles = ConcurrentHashMap.newKeySet();
    private volatile @Nullable AsterismException finalFailure;
    private volatile boolean closed;

    public Folder(Disk disk) {
        this.disk = disk;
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

    public OpenFile create(String name) {
        requireWritable();
        try {
            return track(name, disk.create(name));
        } catch (IOException e) {
            throw failure("create", describe(name), e);
        }
    }

    /** Opens a file that the database needs, so its absence is damage. */
    public OpenFile open(String name, boolean writable) {
        requireOpen();
        try {
            return track(name, disk.open(name, writable));
        } catch (NoSuchFileException e) {
            throw damaged(name, "it is missing");
        } catch (IOException e) {
            throw failure("open", describe(name), e);
        }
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

    /** Puts one file in the place of another, durably. A failure is final, since either file may be the one there. */
    public void replace(String from, String to) {
        requireWritable();
        try {
            disk.rename(from, to);
        } catch (IOException e) {
            throw failFinally(failure("replace", describe(to), e));
        }
        sync();
    }

    /** Gives a file a name that is free. The name is durable only after {@link #sync}. */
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

    /** Makes the names of the files durable. */
    public void sync() {
        requireWritable();
        try {
            disk.syncFolder();
        } catch (IOException e) {
            throw failFinally(failure("sync", describe(""), e));
        }
    }

    public boolean isWritable() {
        return !closed && finalFailure == null;
    }

    public void requireWritable() {
        requireOpen();
        AsterismException cause = finalFailure;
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

    /** Refuses all writes from now on, and returns its argument. */
    public AsterismException failFinally(AsterismException cause) {
        if (finalFailure == null) {
            finalFailure = cause;
        }
        return cause;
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

    private OpenFile track(String name, DiskFile file) {
        OpenFile opened = new OpenFile(this, name, file);
        openFiles.add(opened);
        return opened;
    }

    void release(OpenFile opened, DiskFile file) {
        if (openFiles.remove(opened)) {
            try {
                file.close();
            } catch (IOException e) {
                // Whatever had to be durable was synced before.
                LOG.log(Level.DEBUG, "cannot close " + describe(opened.name()), e);
            }
        }
    }

    /** Closes every file that is still open, and releases the folder. */
    @Override
    public void close() {
        closed = true;
        openFiles.forEach(OpenFile::close);
        try {
            disk.close();
        } catch (IOException e) {
            throw failure("unlock", describe(""), e);
        }
    }
}
