package dev.asterism.executor.kernel;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a failure from quoting values that its reader may not see. The SQLSTATE stays, and the message names only the source
 * of the failure, such as {@code view "sales"}.
 */
public final class Concealment {
    private static final String DATA_EXCEPTION = "22";

    private Concealment() {}

    /** What to throw in a failure's place. It has no cause, which would hold the old message. */
    public static AsterismException of(RuntimeException failure, String source) {
        SqlState state = failure instanceof AsterismException known ? known.state() : SqlState.INTERNAL_ERROR;
        if (state == SqlState.QUERY_CANCELLED) {
            return (AsterismException) failure;
        }
        String kind = state.name().replace('_', ' ').toLowerCase(Locale.ROOT);
        return new AsterismException(state, "%s cannot be computed for a row: %s".formatted(source, kind))
                .withHint("the details are left out, since they may quote a hidden value");
    }

    /**
     * What becomes of the failures of one call or cast. One that reads no column may still say that a setting or a privilege
     * is missing.
     *
     * @param source null if the reader may see its operands
     */
    public static UnaryOperator<RuntimeException> forOperation(Expression operation, @Nullable String source) {
        if (source == null) {
            return UnaryOperator.identity();
        }
        return failure -> failure instanceof AsterismException known
                        && !known.state().code().startsWith(DATA_EXCEPTION)
                        && Expressions.channels(operation).isEmpty()
                ? failure
                : of(failure, source);
    }
}
