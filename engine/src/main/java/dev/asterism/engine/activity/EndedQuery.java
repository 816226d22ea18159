package dev.asterism.engine.activity;

import dev.asterism.engine.access.Login;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is over.
 *
 * @param busyNanos its time, in the queue too, without that spent waiting for the client
 * @param rows how many it returned or changed
 * @param sqlState null if it succeeded
 * @param error null also where it could quote a secret
 */
public record EndedQuery(
        long id,
        long sessionId,
        Login login,
        StatementText text,
        long startMillis,
        long busyNanos,
        long queuedNanos,
        long rows,
        @Nullable String sqlState,
        @Nullable String error) {}
