package dev.asterism.server.postgres;

import dev.asterism.jdbc.backend.FrameColumn;

/** Writes the values of one type in one format. */
interface ValueOutput {
    /** Writes a value that is not NULL. */
    void write(MessageWriter out, FrameColumn column, int row);

    /** Writes any value after its length, which is -1 for NULL. */
    default void writeSized(MessageWriter out, FrameColumn column, int row) {
        if (column.isNull(row)) {
            out.int32(-1);
        } else {
            int start = out.beginValue();
            write(out, column, row);
            out.endValue(start);
        }
    }
}
