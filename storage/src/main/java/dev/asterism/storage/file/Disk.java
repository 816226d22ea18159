package dev.asterism.storage.file;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/**
 * One flat folder of files. A file's bytes are durable once it is synced, and its name once the folder is. No method
 * may be disturbed by an interrupt.
 */
public interface Disk extends Closeable {
    /** How a message names a file to the user. */
    String describe(String name);

    List<String> list() throws IOException;

    /** Makes an empty file, in place of any with that name. */
    DiskFile create(String name) throws IOException;

    /** Opens an existing file, or throws {@link java.nio.file.NoSuchFileException}. */
    DiskFile open(String name, boolean writable) throws IOException;

    /** Moves a file over another in one step. */
    void rename(String from, String to) throws IOException;

    void delete(String name) throws IOException;

    /** Opens the folder itself, to sync the names of its files. */
    Syncable openFolder() throws IOException;

    /** About how much more could be written now. */
    long usableBytes();
}
