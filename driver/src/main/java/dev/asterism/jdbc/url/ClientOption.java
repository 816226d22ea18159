package dev.asterism.jdbc.url;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The options that the driver itself acts on. They are not settings of the session. */
public enum ClientOption {
    PASSWORD("The user's password; not needed for a server that this account started without --users"),
    SSL("Whether to use TLS, with the server's certificate and host name verified"),
    SSL_TRUST("A file of the certificates to trust, as PEM or a key store; by default the JVM's"),
    SSL_TRUST_PASSWORD("The password of that key store"),
    CONNECT_TIMEOUT("Seconds to wait for a server when connecting; by default the login timeout, or 30"),
    NETWORK_TIMEOUT("Seconds to wait for each answer of a server; by default for ever");

    private final String description;

    ClientOption(String description) {
        this.description = description;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    String description() {
        return description;
    }

    boolean isSecret() {
        return this == PASSWORD || this == SSL_TRUST_PASSWORD;
    }

    static Optional<ClientOption> named(String key) {
        return Arrays.stream(values())
                .filter(option -> option.key().equals(key))
                .findFirst();
    }
}
