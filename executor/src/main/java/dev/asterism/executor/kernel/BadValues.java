package dev.asterism.executor.kernel;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.DateTimeException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a failure that a value causes from one of the run, such as a cancel or a lack of memory. */
public final class BadValues {
    /** The class of SQLSTATE for data exceptions. */
    private static final String DATA_EXCEPTION = "22";

    private BadValues() {}

    /** The result of a computation, or null if a value makes it fail. */
    public static <T> @Nullable T orNull(Supplier<T> computation) {
        try {
            return computation.get();
        } catch (ArithmeticException | DateTimeException overflow) {
            return null;
        } catch (AsterismException failure) {
            // Some values are refused as not supported, such as NaN for an integer.
            if (!failure.state().code().startsWith(DATA_EXCEPTION)
                    && failure.state() != SqlState.FEATURE_NOT_SUPPORTED) {
                throw failure;
            }
            return null;
        }
    }
}
