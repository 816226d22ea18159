package dev.asterism.server.http;

import dev.asterism.engine.access.Login;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.security.Account;
import dev.asterism.server.security.LoginFailure;
import dev.asterism.server.security.Users;
import dev.asterism.server.session.Caller;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Request;
import org.jspecify.annotations.Nullable;

/** Finds out who sent a request: by HTTP Basic, or for an Avatica client by its connection's properties. */
final class Logins {
    private static final String BASIC = "Basic ";
    /** As long as a UUID without its dashes. */
    private static final int SHORTEST_SECRET_ID = 32;

    /** What a socket has already shown. Its next requests need no check, and others' failures do not shut it out. */
    private record Proof(String header, Account account) {}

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

    /**
     * The sender of an Avatica request. Its failure to log in is put off until it opens a connection, where it can have
     * a SQLSTATE; until then it is nobody, and reaches only connections that were opened with properties.
     *
     * @param challenge runs if it tries to open a connection with no credentials of either kind
     */
    Caller forAvatica(Request request, Runnable challenge) {
        try {
            return identify(request);
        } catch (LoginFailure failure) {
            return caller(request, "", (sessionId, properties) -> {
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

    private Caller identify(Request request) throws LoginFailure {
        if (users == null) {
            return caller(request, "", (sessionId, properties) -> Login.unchecked(properties));
        }
        Account account = byHeader(users, request);
        return caller(request, account.name(), (sessionId, properties) -> account.login());
    }

    private static Account byHeader(Users users, Request request) throws LoginFailure {
        String header = request.getHeaders().get(HttpHeader.AUTHORIZATION);
        if (header == null || !header.regionMatches(true, 0, BASIC, 0, BASIC.length())) {
            throw new LoginFailure(LoginFailure.Reason.MISSING);
        }
        ConnectionMetaData socket = request.getConnectionMetaData();
        if (socket.getAttribute(Proof.class.getName()) instanceof Proof proof
                && proof.header().equals(header)
                && users.isCurrent(proof.account())) {
            return proof.account();
        }
        String[] credentials = decode(header.substring(BASIC.length()).strip()).split(":", 2);
        Account account = users.check(
                Request.getRemoteAddr(request), credentials[0], credentials.length == 2 ? credentials[1] : "");
        socket.setAttribute(Proof.class.getName(), new Proof(header, account));
        return account;
    }

    private Login byProperties(Request request, String sessionId, Map<String, String> properties, Runnable challenge)
            throws SQLException {
        String user = properties.getOrDefault("user", "");
        if (user.isEmpty()) {
            challenge.run();
            throw new LoginFailure(LoginFailure.Reason.MISSING).toSqlException();
        }
        // Later requests carry nothing but the id.
        if (sessionId.length() < SHORTEST_SECRET_ID) {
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

    private static Caller caller(Request request, String user, Caller.LoginCheck check) {
        BooleanSupplier socketOpen =
                request.getConnectionMetaData().getConnection().getEndPoint()::isOpen;
        return new Caller(user, Request.getRemoteAddr(request), check, socketOpen);
    }
}
