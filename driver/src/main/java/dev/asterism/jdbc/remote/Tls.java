package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.url.ClientOption;
import dev.asterism.jdbc.url.ConnectionOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Secures sockets. The server's certificate and its host name are always verified. */
final class Tls {
    private final SSLContext context;

    private Tls(SSLContext context) {
        this.context = context;
    }

    /** Null for a plain connection. Naming certificates to trust asks for TLS too. */
    static @Nullable Tls of(ConnectionOptions options) throws SQLException {
        Optional<String> trust = options.text(ClientOption.SSL_TRUST);
        if (!options.flag(ClientOption.SSL).orElse(trust.isPresent())) {
            // As a property that the driver does not know, PostgreSQL's demand for TLS would only give a warning.
            if (options.others().getOrDefault("sslmode", "").matches("(?i)require|verify-.*")) {
                throw SqlErrors.of(SqlErrors.CANNOT_CONNECT, "The driver has no sslmode; ask for TLS with ssl=true");
            }
            return null;
        }
        try {
            if (trust.isEmpty()) {
                return new Tls(SSLContext.getDefault());
            }
            TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(read(Path.of(trust.get()), options.text(ClientOption.SSL_TRUST_PASSWORD)));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return new Tls(context);
        } catch (IOException | GeneralSecurityException | InvalidPathException e) {
            throw SqlErrors.of(
                    SqlErrors.CANNOT_CONNECT,
                    SqlErrors.oneLine("Cannot read the certificates to trust from " + trust.orElse("the JVM's store")
                            + ": " + e.getMessage()),
                    e);
        }
    }

    private static KeyStore read(Path file, Optional<String> password) throws IOException, GeneralSecurityException {
        if (!Files.isRegularFile(file)) {
            throw new IOException("there is no such file");
        }
        byte[] bytes = Files.readAllBytes(file);
        if (!new String(bytes, StandardCharsets.ISO_8859_1).contains("-----BEGIN CERTIFICATE-----")) {
            KeyStore store = KeyStore.getInstance(
                    file.toFile(), password.map(String::toCharArray).orElse(null));
            for (String alias : Collections.list(store.aliases())) {
                if (store.getCertificate(alias) != null) {
                    return store;
                }
            }
            throw new IOException("it shows none; a key store needs ssl_trust_password");
        }
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate :
                CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(bytes))) {
            store.setCertificateEntry("certificate-" + store.size(), certificate);
        }
        return store;
    }

    /** Shakes hands, so that nothing is sent to a server that is not the one named. */
    SSLSocket secure(Socket socket, String host, int port) throws IOException {
        SSLSocket secure = (SSLSocket) context.getSocketFactory().createSocket(socket, host, port, true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }
}
