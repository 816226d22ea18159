package dev.asterism.storage.file;

import java.io.Closeable;
import java.io.IOException;

/** An open file or folder, whose changes can be made durable. */
public interface Syncable extends Closeable {
    void sync() throws IOException;
}
