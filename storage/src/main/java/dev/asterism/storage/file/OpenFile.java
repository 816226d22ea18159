package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.Cleanup;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A file of a {@link Folder}, under its rules. Between two uses the {@link HandleCache} may take its handle, and the next
 * use opens it again. Threads may share it.
 */
public final class OpenFile implements AutoCloseable {
    private final Folder folder;
    private final String name;
    private final boolean keepsHandle;
    /** Of two syncs that overlap, the kernel may tell only one of a failure. */
    private final Object syncTurn = new Object();

    private volatile boolean unsynced;

    private @Nullable DiskFile handle;
    private boolean handleWrites;
    private int users;
    private boolean usedLately;
    private boolean closing;

    OpenFile(Folder folder, String name, boolean keepsHandle) {
        this.folder = folder;
        this.name = name;
        this.keepsHandle = keepsHandle;
    }

    public String name() {
        return name;
    }

    Folder folder() {
        return folder;
    }

    public long size() {
        DiskFile file = acquire(false);
        try {
            return file.size();
        } catch (IOException e) {
            throw failure("read", e);
        } finally {
            release();
        }
    }

    /** Reads bytes that must be there, so a short file is damage. */
    public byte[] read(long position, int length) {
        byte[] bytes = new byte[length];
        DiskFile file = acquire(false);
        try {
            file.read(position, bytes);
        } catch (EOFException e) {
            throw folder.damaged(name, "it ends before offset " + (position + length));
        } catch (IOException e) {
            throw failure("read", e);
        } finally {
            release();
        }
        return bytes;
    }

    /** Nobody reads a file before its last write, but for one that was opened to be changed. */
    public void write(long position, byte[] bytes) {
        DiskFile file = acquire(true);
        try {
            file.write(position, bytes);
        } catch (IOException e) {
            throw failure("write", e);
        } finally {
            unsynced = true;
            release();
        }
    }

    public void truncate(long size) {
        DiskFile file = acquire(true);
        try {
            file.truncate(size);
        } catch (IOException e) {
            throw failure("truncate", e);
        } finally {
            unsynced = true;
            release();
        }
    }

    /** Makes what was written through this object durable. A failure is final. */
    public void sync() {
        synchronized (syncTurn) {
            folder.requireWritable();
            if (unsynced) {
                DiskFile file = acquire(true);
                try {
                    unsynced = false;
                    folder.sync(file, name);
                } finally {
                    release();
                }
            }
        }
    }

    private DiskFile acquire(boolean writing) {
        if (writing) {
            folder.requireWritable();
        } else {
            folder.requireOpen();
        }
        while (true) {
            synchronized (this) {
                if (handle != null && (handleWrites || !writing)) {
                    users++;
                    usedLately = true;
                    return handle;
                }
            }
            take(folder.openHandle(name, writing), writing);
        }
    }

    /** Keeps a handle that was just opened, unless another thread was quicker. */
    synchronized void take(DiskFile opened, boolean writes) {
        if (handle != null && (handleWrites || !writes)) {
            folder.closeHandle(opened, name);
            return;
        }
        closeHandle();
        handle = opened;
        handleWrites = writes;
        usedLately = true;
        closing = false;
        // A file that can be written has a second handle for its syncs.
        folder.handles().add(this, writes ? 2 : 1);
    }

    private synchronized void release() {
        if (--users == 0 && closing) {
            closeHandle();
        }
    }

    /** Syncs first, since the kernel may forget a failed write to a file that nobody has open. */
    void closeIfIdle() {
        synchronized (this) {
            if (keepsHandle || users > 0 || usedLately) {
                usedLately = false;
                return;
            }
        }
        if (unsynced && folder.isWritable()) {
            // The writer hears of a failure from the folder, which then takes no more writes.
            Cleanup.attempt(this::sync);
        }
        synchronized (this) {
            if (users == 0 && !(unsynced && folder.isWritable())) {
                closeHandle();
            }
        }
    }

    private void closeHandle() {
        DiskFile file = handle;
        if (file != null) {
            handle = null;
            folder.closeHandle(file, name);
            folder.handles().remove(this);
        }
    }

    private AsterismException failure(String verb, IOException cause) {
        return Folder.failure(verb, folder.describe(name), cause);
    }

    /** Gives up the handle, once the reads that are under way have ended. */
    @Override
    public synchronized void close() {
        closing = true;
        if (users == 0) {
            closeHandle();
        }
    }
}
