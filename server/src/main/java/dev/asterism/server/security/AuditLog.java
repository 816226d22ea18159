package dev.asterism.server.security;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.activity.EndedQuery;
import dev.asterism.jdbc.error.SqlErrors;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs who logged in, what was refused, and who changed definitions or permissions. It never logs a value or a password. */
public final class AuditLog {
    private static final Logger LOG = LoggerFactory.getLogger("dev.asterism.audit");
    private static final String SUCCESS = "00000";

    private AuditLog() {}

    public static void loggedIn(String user, String address, long session) {
        LOG.info("event=login session={} user={} client={} state={}", session, name(user), address, SUCCESS);
    }

    /** The user is null if it is not known, since the name may be a password that was typed into the wrong field. */
    public static void refusedLogin(@Nullable String user, String address, @Nullable String sqlState) {
        LOG.warn("event=login_refused user={} client={} state={}", name(user), address, sqlState);
    }

    public static void ended(EndedQuery query) {
        boolean refused = SqlErrors.NOT_ALLOWED.equals(query.sqlState());
        if (refused || query.audited()) {
            LOG.info(
                    "event={} session={} user={} role={} state={} sql={}",
                    refused ? "refused" : "change",
                    query.sessionId(),
                    name(query.login().user()),
                    name(query.role()),
                    Objects.requireNonNullElse(query.sqlState(), SUCCESS),
                    query.text().forLog());
        }
    }

    /** Without logins, a name is whatever the client sent. */
    private static String name(@Nullable String name) {
        return name != null && Account.isName(name) ? name : "?";
    }
}
