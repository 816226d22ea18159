package dev.asterism.engine.file;

import dev.asterism.storage.error.AsterismException;
import java.io.IOException;
import java.io.OutputStream;

/** A file that a statement writes from start to end. */
interface OutputFile extends AutoCloseable {
    /** The caller may close it. */
    OutputStream stream() throws IOException;

    /** Says that the file is whole. */
    void publish() throws IOException;

    AsterismException unwritable(IOException failure);

    @Override
    void close();
}
