package dev.asterism.engine.access;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A password as SCRAM-SHA-256 keeps it (RFC 7677), with the salt and the keys in Base64. The keys check a password or a
 * client's proof, and do not let their reader log in.
 */
public record ScramVerifier(int iterations, String salt, String storedKey, String serverKey) implements PasswordHash {
    /** PostgreSQL's drivers for Java and Node refuse more. */
    public static final int MOST_ITERATIONS = 100_000;

    public static final ScramMechanism MECHANISM = ScramMechanism.SCRAM_SHA_256;

    private static final String KEY = "([A-Za-z0-9+/]{43}=)";
    private static final Pattern TEXT = Pattern.compile(
            "SCRAM-SHA-256\\$([1-9]\\d{0,5}):((?:[A-Za-z0-9+/]{4}){1,64}(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?)\\$"
                    + KEY + ":" + KEY);
    private static final int SALT_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The password must not be empty. */
    public static ScramVerifier of(String password, int iterations) {
        byte[] salt = ScramFunctions.salt(SALT_BYTES, RANDOM);
        byte[] salted = salted(password, salt, iterations);
        Base64.Encoder encoder = Base64.getEncoder();
        return new ScramVerifier(
                iterations,
                encoder.encodeToString(salt),
                encoder.encodeToString(storedKey(salted)),
                encoder.encodeToString(ScramFunctions.serverKey(MECHANISM, salted)));
    }

    /** Reads the form that PostgreSQL stores, and that its clients send for a new password. */
    public static Optional<ScramVerifier> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches() && Integer.parseInt(parts.group(1)) <= MOST_ITERATIONS
                ? Optional.of(new ScramVerifier(
                        Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3), parts.group(4)))
                : Optional.empty();
    }

    @Override
    public boolean matches(String password) {
        Base64.Decoder decoder = Base64.getDecoder();
        return !password.isEmpty()
                && MessageDigest.isEqual(
                        storedKey(salted(password, decoder.decode(salt), iterations)), decoder.decode(storedKey));
    }

    @Override
    public String text() {
        return "SCRAM-SHA-256$" + iterations + ":" + salt + "$" + storedKey + ":" + serverKey;
    }

    private static byte[] salted(String password, byte[] salt, int iterations) {
        return SaltedHash.derive(prepared(password), salt, iterations);
    }

    /** As in PostgreSQL, a password that SASLprep rejects, or leaves nothing of, is taken as it is. */
    private static String prepared(String password) {
        try {
            return new String(StringPreparation.POSTGRESQL_PREPARATION.normalize(password.toCharArray()));
        } catch (IllegalArgumentException nothingLeft) {
            return password;
        }
    }

    private static byte[] storedKey(byte[] salted) {
        return ScramFunctions.storedKey(MECHANISM, ScramFunctions.clientKey(MECHANISM, salted));
    }
}
