package dev.asterism.server.http;

import dev.asterism.engine.activity.LoadLimits;
import java.time.Duration;

/**
 * How a server limits and watches its sessions.
 *
 * @param idleTransaction how long a session may sit on a transaction or an unread result
 * @param slowQuery from how long a statement is logged
 */
public record Supervision(LoadLimits limits, Duration idleTransaction, Duration slowQuery) {
    public static Supervision defaults() {
        return new Supervision(LoadLimits.forServer(), Duration.ofMinutes(30), Duration.ofSeconds(10));
    }
}
