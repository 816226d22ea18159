package dev.asterism.formats.parquet;

import dev.asterism.storage.vector.Vector;
import java.io.IOException;

/** Reads one column of one row group, from the first row to the last. */
interface FieldCursor {
    /** How many rows the next {@link #read} may take, for about so many bytes. There must be rows left. */
    int available(long bytes) throws IOException;

    Vector read(int rows) throws IOException;
}
