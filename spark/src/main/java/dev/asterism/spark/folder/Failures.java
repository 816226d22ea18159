package dev.asterism.spark.folder;

import dev.asterism.storage.error.AsterismException;
import java.util.function.Supplier;

/** Puts the SQLSTATE in front of a failure's message, since Spark shows and passes on little else. */
public final class Failures {
    private Failures() {}

    public static <T> T reporting(Supplier<T> work) {
        try {
            return work.get();
        } catch (AsterismException e) {
            throw reported(e);
        }
    }

    public static void run(Runnable work) {
        try {
            work.run();
        } catch (AsterismException e) {
            throw reported(e);
        }
    }

    public static AsterismException unsupported(String feature) {
        return reported(AsterismException.unsupported(feature));
    }

    public static AsterismException reported(AsterismException failure) {
        String prefix = "[" + failure.state().code() + "] ";
        return failure.getMessage().startsWith(prefix)
                ? failure
                : new AsterismException(failure.state(), prefix + failure.getMessage(), failure);
    }
}
