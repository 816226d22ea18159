package dev.asterism.engine.access;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** A password as earlier releases stored it: salted and hashed with PBKDF2-HMAC-SHA256, both in Base64. It cannot serve SCRAM. */
public record SaltedHash(int iterations, String salt, String hash) implements PasswordHash {
    private static final String SCHEME = "pbkdf2-sha256";
    private static final Pattern TEXT =
            Pattern.compile(SCHEME + "\\$([1-9]\\d{0,7})\\$([A-Za-z0-9+/]{22})\\$([A-Za-z0-9+/]{43})");
    private static final int HASH_BITS = 256;

    static Optional<SaltedHash> parse(String text) {
        Matcher parts = TEXT.matcher(text);
        return parts.matches()
                ? Optional.of(new SaltedHash(Integer.parseInt(parts.group(1)), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    @Override
    public boolean matches(String password) {
        Base64.Decoder decoder = Base64.getDecoder();
        return MessageDigest.isEqual(derive(password, decoder.decode(salt), iterations), decoder.decode(hash));
    }

    @Override
    public String text() {
        return String.join("$", SCHEME, Integer.toString(iterations), salt, hash);
    }

    static byte[] derive(String password, byte[] salt, int iterations) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, iterations, HASH_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM lacks PBKDF2", e);
        }
    }
}
