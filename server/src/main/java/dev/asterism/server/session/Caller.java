package dev.asterism.server.session;

import dev.asterism.engine.access.Login;
import java.sql.SQLException;
import java.util.Map;

/**
 * Who sent a request.
 *
 * @param user whose credentials the request carries; empty if it has none
 * @param barred whether it may not log in now, after too many failures, and can only go on with sessions that it has
 * @param address the network's, without a port
 */
public record Caller(String user, boolean barred, String address, LoginCheck check, Delivery delivery) {
    /** An id as long as a UUID without its dashes is taken to be one that cannot be guessed. */
    public static final int SHORTEST_SECRET_ID = 32;

    /** A user that has no sessions, since no name has a colon. */
    public static final String NOBODY = ":";

    /** Whose session of this id the caller reaches. With an id that can be guessed, a barred one could try passwords. */
    String userOf(String sessionId) {
        return barred && sessionId.length() < SHORTEST_SECRET_ID ? NOBODY : user;
    }

    /** Decides whose a new session is. */
    public interface LoginCheck {
        /** Throws a {@code 28xxx} if the caller may have none. The properties may hold a user and a password. */
        Login logIn(String sessionId, Map<String, String> properties) throws SQLException;
    }
}
