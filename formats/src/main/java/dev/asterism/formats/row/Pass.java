package dev.asterism.formats.row;

import org.jspecify.annotations.Nullable;

/** One pass over a file, which gives a result for each piece of it, in order. */
public interface Pass<T> extends AutoCloseable {
    /** Null at the end. */
    @Nullable
    T next();

    /** The line from which those of the last result are counted. */
    long line();

    Origin origin();

    @Override
    void close();
}
