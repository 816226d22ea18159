package dev.asterism.server.postgres;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.ServerFinalMessage;
import com.ongres.scram.common.ServerFirstMessage;
import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.server.security.LoginFailure;
import dev.asterism.server.security.Users;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Has a client prove who it is, by SCRAM-SHA-256. A hash of an earlier release cannot serve that, so its user sends the password. */
final class Authentication {
    private static final int OK = 0;
    private static final int PASSWORD = 3;
    private static final int SASL = 10;
    private static final int SASL_CONTINUE = 11;
    private static final int SASL_FINAL = 12;
    private static final int NONCE_LENGTH = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The header and the bare part of a client's first message. The header says that it binds to no channel. */
    private static final Pattern FIRST = Pattern.compile("([ny],,)(n=[^,]*,r=([!-+\\--~]+)(?:,.*)?)");

    /** A client's last message: the header again, the nonce, and its proof. */
    private static final Pattern LAST = Pattern.compile("(c=([^,]*),r=([^,]*)(?:,.*)?),p=([A-Za-z0-9+/]{43}=)");

    private final MessageReader in;
    private final MessageWriter out;
    private final String address;

    Authentication(MessageReader in, MessageWriter out, String address) {
        this.in = in;
        this.out = out;
        this.address = address;
    }

    /** With no users, anybody is let in. */
    Login logIn(@Nullable Users users, String user) throws IOException, SQLException {
        try {
            Login login = users == null
                    ? Login.unchecked(Map.of("user", user))
                    : check(users, user).login();
            out.begin('R').int32(OK).end();
            return login;
        } catch (LoginFailure failure) {
            throw failure.toSqlException();
        }
    }

    private Account check(Users users, String user) throws IOException, SQLException, LoginFailure {
        if (users.challengeFor(user) instanceof ScramVerifier verifier) {
            return scram(users, user, verifier);
        }
        out.begin('R').int32(PASSWORD).end();
        return users.check(address, user, answer().string());
    }

    private Account scram(Users users, String user, ScramVerifier verifier)
            throws IOException, SQLException, LoginFailure {
        ScramMechanism mechanism = ScramVerifier.MECHANISM;
        out.begin('R').int32(SASL).string(mechanism.getName()).int8(0).end();
        Message chosen = answer();
        if (!chosen.string().equals(mechanism.getName())) {
            throw States.violation("the client chose a way to log in that was not offered");
        }
        Matcher first = read(FIRST, Message.utf8(chosen.bytes(chosen.int32())));
        ServerFirstMessage challenge = new ServerFirstMessage(
                first.group(3), ScramFunctions.nonce(NONCE_LENGTH, RANDOM), verifier.salt(), verifier.iterations());
        out.begin('R').int32(SASL_CONTINUE).text(challenge.toString()).end();

        Matcher last = read(LAST, answer().rest());
        String header = Base64.getEncoder().encodeToString(first.group(1).getBytes(StandardCharsets.UTF_8));
        if (!last.group(2).equals(header) || !last.group(3).equals(challenge.getNonce())) {
            throw States.violation("the client's proof belongs to another login");
        }
        String signed = first.group(2) + "," + challenge + "," + last.group(1);
        Base64.Decoder decoder = Base64.getDecoder();
        boolean right = ScramFunctions.verifyClientProof(
                mechanism, decoder.decode(last.group(4)), decoder.decode(verifier.storedKey()), signed);
        Account account = users.checkProof(address, user, verifier, right);
        byte[] signature = ScramFunctions.serverSignature(mechanism, decoder.decode(verifier.serverKey()), signed);
        out.begin('R')
                .int32(SASL_FINAL)
                .text(new ServerFinalMessage(signature).toString())
                .end();
        return account;
    }

    private static Matcher read(Pattern form, String message) throws SQLException {
        Matcher parts = form.matcher(message);
        if (!parts.matches()) {
            throw States.violation("the client's message is not one of SCRAM without channel binding");
        }
        return parts;
    }

    private Message answer() throws IOException, SQLException {
        out.flush();
        if (in.next() != 'p') {
            throw States.violation("the client did not answer the request for its password");
        }
        return in.body(Handshake.MOST_BYTES);
    }
}
