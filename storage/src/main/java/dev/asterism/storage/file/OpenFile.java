package dev.asterism.storage.file;

import dev.asterism.storage.error.AsterismException;
import java.io.EOFException;
import java.io.IOException;

/** A file of a {@link Folder}, under its rules. Threads may share it. */
public final class OpenFile implements AutoCloseable {
    private final Folder folder;
    private final String name;
    private final DiskFile file;

    OpenFile(Folder folder, String name, DiskFile file) {
        this.folder = folder;
        this.name = name;
        this.file = file;
    }

    public String name() {
        return name;
    }

    public long size() {
        try {
            return file.size();
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    /** Reads bytes that must be there, so a short file is damage. */
    public byte[] read(long position, int length) {
        folder.requireOpen();
        byte[] bytes = new byte[length];
        try {
            file.read(position, bytes);
        } catch (EOFException e) {
            throw folder.damaged(name, "it ends before offset " + (position + length));
        } catch (IOException e) {
            throw failure("read", e);
        }
        return bytes;
    }

    public void write(long position, byte[] bytes) {
        folder.requireWritable();
        try {
            file.write(position, bytes);
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    /** A failure is final, since what should be gone may still be there. */
    public void truncate(long size) {
        folder.requireWritable();
        try {
            file.truncate(size);
        } catch (IOException e) {
            throw folder.failFinally(failure("truncate", e));
        }
    }

    /** A failure is final. */
    public void sync() {
        folder.requireWritable();
        try {
            file.sync();
        } catch (IOException e) {
            throw folder.failFinally(failure("sync", e));
        }
    }

    private AsterismException failure(String verb, IOException cause) {
        return Folder.failure(verb, folder.describe(name), cause);
    }

    @Override
    public void close() {
        folder.release(this, file);
    }
}
