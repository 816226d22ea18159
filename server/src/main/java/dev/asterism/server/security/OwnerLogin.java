package dev.asterism.server.security;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.LoginStore;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.SecretFiles;
import dev.asterism.engine.access.UserRole;
import dev.asterism.jdbc.wire.OwnerKey;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The first login of a server that is given no users file. Its password is kept in the database's folder, so that what other
 * clients have saved outlasts a restart. Our own driver never reads it, and sends an {@link OwnerKey} instead.
 */
public final class OwnerLogin {
    private static final Logger LOG = LoggerFactory.getLogger(OwnerLogin.class);
    private static final int SECRET_BYTES = 16;
    private static final int ITERATIONS = 4096;

    private final Path passwordFile;
    private final String key = randomSecret();
    private final Account account;
    private final List<Path> keyFiles = new CopyOnWriteArrayList<>();

    /** Reads the password of a database that the caller has open, or makes one. */
    public OwnerLogin(Path database) throws IOException {
        passwordFile = database.toAbsolutePath().resolve(SecretFiles.ADMIN_PASSWORD);
        // The password is random, so its hash need not be slow.
        account = new Account(OwnerKey.USER, UserRole.ADMIN, ScramVerifier.of(password(passwordFile), ITERATIONS));
    }

    private static String password(Path file) throws IOException {
        if (Files.exists(file)) {
            String saved = new String(Files.readAllBytes(file), StandardCharsets.UTF_8).strip();
            if (SecretFiles.isExposed(file)) {
                LOG.warn("Other accounts could read {}, so it gets a new password", file);
            } else if (saved.length() < 2 * SECRET_BYTES) {
                LOG.warn("The password in {} is too short, so it gets a new one", file);
            } else {
                return saved;
            }
        }
        String made = randomSecret();
        SecretFiles.write(file, made + "\n");
        return made;
    }

    private static String randomSecret() {
        byte[] secret = new byte[SECRET_BYTES];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }

    public Path passwordFile() {
        return passwordFile;
    }

    /** This login, beside those that the database has. */
    public Users users(LoginStore others) {
        return Users.withOwner(others, account, key);
    }

    /** Leaves the key for the driver, once the server holds this address. If it cannot, the password still works. */
    public void publishKey(InetSocketAddress bound) {
        for (InetSocketAddress address : loopbackAddresses(bound)) {
            for (Path file : OwnerKey.files(address)) {
                try {
                    SecretFiles.write(file, OwnerKey.line(address, key));
                    keyFiles.add(file);
                    break;
                } catch (IOException e) {
                    LOG.debug("Cannot write {}", file, e);
                }
            }
        }
    }

    /** A socket on IPv6's wildcard address takes IPv4 too. */
    private static List<InetSocketAddress> loopbackAddresses(InetSocketAddress bound) {
        if (!bound.getAddress().isAnyLocalAddress()) {
            return bound.getAddress().isLoopbackAddress() ? List.of(bound) : List.of();
        }
        List<String> held =
                bound.getAddress() instanceof Inet6Address ? List.of("127.0.0.1", "::1") : List.of("127.0.0.1");
        return held.stream()
                .map(host -> new InetSocketAddress(host, bound.getPort()))
                .toList();
    }

    public boolean isKeyPublished() {
        return !keyFiles.isEmpty();
    }

    /** Comes before the server gives up its address, after which the file may be the next server's. */
    public void withdrawKey() {
        for (Path file : keyFiles) {
            try {
                Files.deleteIfExists(file);
            } catch (IOException e) {
                LOG.warn("Cannot remove {}, whose key is now worthless", file);
            }
        }
    }
}
