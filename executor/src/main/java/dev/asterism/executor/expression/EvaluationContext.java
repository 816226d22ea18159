package dev.asterism.executor.expression;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What expressions may know of their run.
 *
 * @param parameters boxed values, each of its {@link Expression.Parameter}'s type
 * @param now when the transaction began
 * @param checkCancelled throws once the run is cancelled; for functions that may work for long
 */
public record EvaluationContext(
        List<@Nullable Object> parameters,
        ZoneId timeZone,
        Instant now,
        String user,
        String schema,
        Runnable checkCancelled) {}
