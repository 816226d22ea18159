package dev.asterism.server.session;

import dev.asterism.engine.access.Login;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * Who sent a request.
 *
 * @param user whose credentials the request carries; empty if it has none
 * @param address the network's, without a port
 * @param socketOpen tells, at any later time, whether the socket that the request came by is still open
 */
public record Caller(String user, String address, LoginCheck check, BooleanSupplier socketOpen) {
    /** Decides whose a new session is. */
    public interface LoginCheck {
        /** Throws a {@code 28xxx} if the caller may have none. The properties may hold a user and a password. */
        Login logIn(String sessionId, Map<String, String> properties) throws SQLException;
    }
}
