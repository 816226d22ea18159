package dev.asterism.server.metrics;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.activity.EndedQuery;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs slow statements, and those that failed through no fault of the client's. It never logs a value. */
public final class QueryLog implements Consumer<EndedQuery> {
    private static final Logger SLOW = LoggerFactory.getLogger("dev.asterism.slow-query");
    private static final Logger FAULTS = LoggerFactory.getLogger("dev.asterism.fault");
    /** A full disk, a failed read or write, a fault of ours and a damaged file. */
    private static final Set<String> FAULT_STATES = Set.of("53100", "58030", "XX000", "XX001");

    private final long slowNanos;

    public QueryLog(Duration slowQuery) {
        this.slowNanos = slowQuery.toNanos();
    }

    @Override
    public void accept(EndedQuery query) {
        if (query.sqlState() != null && FAULT_STATES.contains(query.sqlState())) {
            FAULTS.error(line(query));
        } else if (query.busyNanos() >= slowNanos) {
            SLOW.info(line(query));
        }
    }

    private static String line(EndedQuery query) {
        // Without logins, the name is whatever the client sent.
        String user = Account.isName(query.login().user()) ? query.login().user() : "?";
        return String.format(
                Locale.ROOT,
                "query=%d session=%d user=%s ms=%d queued_ms=%d rows=%d state=%s sql=%s",
                query.id(),
                query.sessionId(),
                user,
                TimeUnit.NANOSECONDS.toMillis(query.busyNanos()),
                TimeUnit.NANOSECONDS.toMillis(query.queuedNanos()),
                query.rows(),
                Objects.requireNonNullElse(query.sqlState(), "00000"),
                query.text().forLog());
    }
}
