package dev.asterism.engine.activity;

import dev.asterism.engine.access.Login;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is over.
 *
 * @param role the one that it ran as
 * @param audited whether it belongs in an audit log even if it was allowed
 * @param busyNanos its time, in the queue too, without that spent waiting for the client
 * @param rows how many it returned or changed
 * @param sqlState null if it succeeded
 * @param error null also where it could quote a secret
 */
public record EndedQuery(
        long id,
        long sessionId,
        Login login,
        String role,
        boolean audited,
        StatementText text,
        long startMillis,
        long busyNanos,
        long queuedNanos,
        long rows,
        @Nullable String sqlState,
        @Nullable String error) {}
