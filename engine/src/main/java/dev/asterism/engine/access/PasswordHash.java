package dev.asterism.engine.access;

import java.util.Optional;

/** What is kept of a password, to check it by. */
public sealed interface PasswordHash permits ScramVerifier, SaltedHash {
    /** Slow on purpose. */
    boolean matches(String password);

    /** The form in the users file. */
    String text();

    static PasswordHash of(String password) {
        return ScramVerifier.of(password, ScramVerifier.MOST_ITERATIONS);
    }

    static Optional<PasswordHash> parse(String text) {
        return Optional.<PasswordHash>empty()
                .or(() -> ScramVerifier.parse(text))
                .or(() -> SaltedHash.parse(text));
    }
}
