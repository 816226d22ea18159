package dev.asterism.storage.file;

import java.io.IOException;

/** An open file of a {@link Disk}. Threads may share it. */
public interface DiskFile extends Syncable {
    long size() throws IOException;

    /** Fills the array, or throws {@link java.io.EOFException}. */
    void read(long position, byte[] bytes) throws IOException;

    /** Writes the whole array, or throws: {@link DiskFullException} when there is no room. */
    void write(long position, byte[] bytes) throws IOException;

    void truncate(long size) throws IOException;
}
