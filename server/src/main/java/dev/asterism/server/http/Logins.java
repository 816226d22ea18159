package dev.asterism.server.http;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.Login;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.OwnerKey;
import dev.asterism.server.security.LoginFailure;
import dev.asterism.server.security.Users;
import dev.asterism.server.session.Caller;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Finds out who sent a request: by HTTP Basic, by the owner's key, or for an Avatica client by its connection's properties. */
final class Logins {
    private static final String BASIC = "Basic ";
    /** What a socket has already shown. Its next requests need no check, and others' failures do not shut it out. */
    private record Proof(String header, Account account) {}

    private record Credentials(String user, String password) {
        static Credentials of(String basicHeader) {
            String[] parts =
                    decode(basicHeader.substring(BASIC.length()).strip()).split(":", 2);
            return new Credentials(parts[0], parts.length == 2 ? parts[1] : "");
        }
    }

    private final @Nullable Users users;

    Logins(@Nullable Users users) {
        this.users = users;
    }

    /** The sender of a request that must carry its own credentials. */
    Caller require(Request request) throws Refusal {
        try {
            return identify(request);
        } catch (LoginFailure failure) {
            throw refusal(failure);
        }
    }

    /** The sender of a request that may be for an open session, which failed logins must not shut out. */
    Caller forSession(Request request) throws Refusal {
        try {
            return identifyOrBar(request);
        } catch (LoginFailure failure) {
            throw refusal(failure);
        }
    }

    /**
     * The sender of an Avatica request. Its failure to log in is put off until it opens a connection, where it can have
     * a SQLSTATE; until then it is nobody, and reaches only connections that were opened with properties.
     *
     * @param challenge runs if it tries to open a connection with no credentials of either kind
     */
    Caller forAvatica(Request request, Runnable challenge) {
        try {
            return identifyOrBar(request);
        } catch (LoginFailure failure) {
            return caller(request, "", false, (sessionId, properties) -> {
                if (failure.reason() != LoginFailure.Reason.MISSING) {
                    throw failure.toSqlException();
                }
                return byProperties(request, sessionId, properties, challenge);
            });
        }
    }

    static Refusal refusal(LoginFailure failure) {
        boolean throttled = failure.reason() == LoginFailure.Reason.TOO_MANY;
        return new Refusal(
                throttled ? HttpStatus.TOO_MANY_REQUESTS_429 : HttpStatus.UNAUTHORIZED_401,
                String.valueOf(failure.getMessage()));
    }

    /**
     * A sender who is past the limit on guesses opens nothing, and reaches a session only with both its secret id and
     * its password. Without the id, a right password and a wrong one get the same answer.
     */
    private Caller identifyOrBar(Request request) throws LoginFailure {
        try {
            return identify(request);
        } catch (LoginFailure failure) {
            if (failure.reason() != LoginFailure.Reason.TOO_MANY) {
                throw failure;
            }
            Credentials given = Credentials.of(request.getHeaders().get(HttpHeader.AUTHORIZATION));
            boolean known = Objects.requireNonNull(users).hasLoggedInWith(given.user(), given.password());
            return caller(request, known ? given.user() : Caller.NOBODY, true, (sessionId, properties) -> {
                throw failure.toSqlException();
            });
        }
    }

    private Caller identify(Request request) throws LoginFailure {
        if (users == null) {
            return caller(request, "", false, (sessionId, properties) -> Login.unchecked(properties));
        }
        Account account = byHeader(users, request);
        return caller(request, account.name(), false, (sessionId, properties) -> account.login());
    }

    private static Account byHeader(Users users, Request request) throws LoginFailure {
        String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
        if (header != null && header.startsWith(OwnerKey.SCHEME) && isOnThisMachine(request)) {
            return users.checkKey(header.substring(OwnerKey.SCHEME.length()));
        }
        if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            throw new LoginFailure(LoginFailure.Reason.MISSING);
        }
        ConnectionMetaData socket = request.getConnectionMetaData();
        if (socket.getAttribute(Proof.class.getName()) instanceof Proof proof
                && proof.header().equals(header)
                && users.isCurrent(proof.account())) {
            return proof.account();
        }
        Credentials given = Credentials.of(header);
        Account account = users.check(Request.getRemoteAddr(request), given.user(), given.password());
        socket.setAttribute(Proof.class.getName(), new Proof(header, account));
        return account;
    }

    private static boolean isOnThisMachine(Request request) {
        return request.getConnectionMetaData().getRemoteSocketAddress() instanceof InetSocketAddress sender
                && sender.getAddress().isLoopbackAddress();
    }

    private Login byProperties(Request request, String sessionId, Map<String, String> properties, Runnable challenge)
            throws SQLException {
        String user = properties.getOrDefault("user", "");
        if (user.isEmpty()) {
            challenge.run();
            throw new LoginFailure(LoginFailure.Reason.MISSING).toSqlException();
        }
        // Later requests carry nothing but the id.
        if (sessionId.length() < Caller.SHORTEST_SECRET_ID) {
            throw SqlErrors.of(
                    SqlErrors.LOGIN_REFUSED,
                    "A login by properties needs a connection id that cannot be guessed, such as a UUID");
        }
        try {
            return Objects.requireNonNull(users)
                    .check(Request.getRemoteAddr(request), user, properties.getOrDefault("password", ""))
                    .login();
        } catch (LoginFailure failure) {
            throw failure.toSqlException();
        }
    }

    /** UTF-8, or else Latin-1, which older clients send. What is not Base64 names no user. */
    private static String decode(String base64) {
        try {
            byte[] bytes = Base64.getDecoder().decode(base64);
            String text = new String(bytes, StandardCharsets.UTF_8);
            return text.indexOf('\uFFFD') < 0 ? text : new String(bytes, StandardCharsets.ISO_8859_1);
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }

    private static Caller caller(Request request, String user, boolean barred, Caller.LoginCheck check) {
        return new Caller(user, barred, Request.getRemoteAddr(request), check, SocketDelivery.of(request));
    }
}
