package dev.asterism.executor.expression;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.function.LongConsumer;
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
 * @param reserveText reserves the bytes that a function is about to make for this batch, or fails with {@code 53200}
 * @param sequences null outside a session
 */
public record EvaluationContext(
        List<@Nullable Object> parameters,
        ZoneId timeZone,
        Instant now,
        String user,
        @Nullable String schema,
        Runnable checkCancelled,
        Instant statementStart,
        String version,
        UnaryOperator<String> settings,
        LongConsumer reserveText,
        @Nullable Sequences sequences,
        SessionAccess session) {

    /** For values that are computed outside a run, one at a time, so that nothing is reserved. */
    public EvaluationContext(
            List<@Nullable Object> parameters,
            ZoneId timeZone,
            Instant now,
            String user,
            @Nullable String schema,
            Runnable checkCancelled,
            Instant statementStart,
            String version,
            UnaryOperator<String> settings) {
        this(
                parameters,
                timeZone,
                now,
                user,
                schema,
                checkCancelled,
                statementStart,
                version,
                settings,
                bytes -> {},
                null,
                SessionAccess.NONE);
    }

    /** For a run outside any session, whose one statement begins with its transaction, and which has no settings. */
    public EvaluationContext(
            List<@Nullable Object> parameters,
            ZoneId timeZone,
            Instant now,
            String user,
            @Nullable String schema,
            Runnable checkCancelled) {
        this(parameters, timeZone, now, user, schema, checkCancelled, now, "Asterism", name -> {
            throw new AsterismException(SqlState.UNDEFINED_OBJECT, "unknown setting \"%s\"".formatted(name));
        });
    }

    public EvaluationContext reservingText(LongConsumer reserve) {
        return new EvaluationContext(
                parameters,
                timeZone,
                now,
                user,
                schema,
                checkCancelled,
                statementStart,
                version,
                settings,
                reserve,
                sequences,
                session);
    }

    public Sequences requireSequences() {
        if (sequences == null) {
            throw AsterismException.unsupported("a sequence outside a session");
        }
        return sequences;
    }
}
