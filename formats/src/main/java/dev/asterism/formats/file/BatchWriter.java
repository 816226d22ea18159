package dev.asterism.formats.file;

import dev.asterism.storage.vector.Batch;
import java.io.IOException;
import java.util.List;

/** Writes rows to a stream in some format. The caller closes the stream, unless {@link #finish} has. */
public interface BatchWriter {
    void write(Batch batch) throws IOException;

    /** Writes what is left, and returns what a person should know about the file. */
    List<String> finish() throws IOException;
}
