package dev.asterism.executor.expression;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What expressions may know of their run.
 *
 * @param parameters boxed values, each of its {@link Expression.Parameter}'s type
 * @param now when the transaction began
 * @param checkCancelled throws once the run is cancelled; for functions that may work for long
 * @param version the product's name and version
 * @param settings the text of a session's setting, by name; fails for a name that is none
 */
public record EvaluationContext(
        List<@Nullable Object> parameters,
        ZoneId timeZone,
        Instant now,
        String user,
        String schema,
        Runnable checkCancelled,
        Instant statementStart,
        String version,
        UnaryOperator<String> settings) {
    /** For a run outside any session, whose one statement begins with its transaction, and which has no settings. */
    public EvaluationContext(
            List<@Nullable Object> parameters,
            ZoneId timeZone,
            Instant now,
            String user,
            String schema,
            Runnable checkCancelled) {
        this(parameters, timeZone, now, user, schema, checkCancelled, now, "Asterism", name -> {
            throw new AsterismException(SqlState.UNDEFINED_OBJECT, "unknown setting \"%s\"".formatted(name));
        });
    }
}
