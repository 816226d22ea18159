package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.BytesVector;

/** Stops a function from filling the heap with the text that it makes. */
public final class TextLimit {
    private static final long MEGABYTE = 1 << 20;
    private static final long VALUE_MEGABYTES = 32;
    private static final long BATCH_MEGABYTES = 128;

    private TextLimit() {}

    public static boolean allowsValue(double length) {
        return length <= VALUE_MEGABYTES * MEGABYTE;
    }

    /** Returns a length that one value may have. */
    public static int checkValue(long length) {
        return check(length, VALUE_MEGABYTES, "one value");
    }

    /** Returns a length that the values of one batch may have together. */
    public static int checkBatch(long length) {
        return check(length, BATCH_MEGABYTES, "one batch of rows");
    }

    private static int check(long length, long megabytes, String what) {
        if (length > megabytes * MEGABYTE) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED,
                    "a function may not make more than %d MB of text for %s".formatted(megabytes, what));
        }
        return BytesVector.checkedLength(length);
    }
}
