package dev.asterism.spark.pushdown;

import org.jspecify.annotations.Nullable;

/** Ends a translation at something that Asterism lacks, or might answer otherwise than Spark. */
final class NotTheSame extends Exception {
    private static final long serialVersionUID = 1L;

    NotTheSame() {
        super(null, null, false, false);
    }

    static void unless(boolean same) throws NotTheSame {
        if (!same) {
            throw new NotTheSame();
        }
    }

    static <T> T ifNull(@Nullable T value) throws NotTheSame {
        if (value == null) {
            throw new NotTheSame();
        }
        return value;
    }
}
