package dev.asterism.server.cli;

import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.ServerCertificate;
import dev.asterism.server.security.Users;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The options of {@code serve} that decide who can connect. */
final class AccessOptions {
    private static final Logger LOG = LoggerFactory.getLogger(AccessOptions.class);

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen. Default: ${DEFAULT-VALUE}.")
    private String host = "127.0.0.1";

    @Option(
            names = "--users",
            paramLabel = "FILE",
            description =
                    "The logins; see asterism user. Default: one admin, whose password is kept in the database's folder.")
    private @Nullable Path users;

    @Option(
            names = "--no-login",
            description = "Asks for no login. Every account of this machine can then read and change everything.")
    private boolean noLogin;

    @Option(
            names = "--tls-certificate",
            paramLabel = "FILE",
            description = "Serves TLS with this certificate and its chain, in PEM.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "The certificate's private key, in PEM.")
    private @Nullable Path key;

    @Option(
            names = "--allow-plaintext",
            description =
                    "Allows a --host that is not loopback without TLS. Passwords and data then travel in the clear.")
    private boolean allowPlaintext;

    @Option(
            names = "--allow-remote",
            description =
                    "Allows any --host without TLS, and asks for no login unless there are --users. Whoever reaches the port can then read and change everything.")
    private boolean allowRemote;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "Another host name that clients may use; may be repeated.")
    private List<String> hostNames = new ArrayList<>();

    /** Checks these options, and reads the files that they name. */
    ServerOptions options(CommandLine command, int port, Duration idleTimeout) throws IOException {
        if (host.isBlank()) {
            throw new ParameterException(command, "--host must not be empty");
        }
        if ((certificate == null) != (key == null)) {
            throw new ParameterException(command, "--tls-certificate and --tls-key go together");
        }
        if (noLogin && users != null) {
            throw new ParameterException(command, "--no-login and --users contradict each other");
        }
        if (!isLoopback(command)) {
            checkOpenToOtherMachines(command);
        }
        return new ServerOptions(host, port, Set.copyOf(hostNames), idleTimeout, ServerOptions.defaultMaxRequestBytes())
                .withSecurity(
                        users == null ? null : Users.open(users),
                        certificate == null || key == null ? null : ServerCertificate.read(certificate, key));
    }

    /** Whether the server is to make a login of its own. */
    boolean needsOwnerLogin() {
        return users == null && !noLogin && !allowRemote;
    }

    private void checkOpenToOtherMachines(CommandLine command) {
        String opens = "--host " + host + " opens the database to other machines; ";
        if (noLogin && !allowRemote) {
            throw new ParameterException(command, opens + "leave out --no-login, or add --allow-remote");
        }
        if (certificate == null) {
            if (!allowPlaintext && !allowRemote) {
                throw new ParameterException(
                        command, opens + "add --tls-certificate and --tls-key, or --allow-plaintext to go without TLS");
            }
            LOG.warn("Other machines can connect without TLS, so passwords and data travel in the clear");
        }
    }

    /** Whoever may use files could otherwise read the server's secrets, or raise a role. */
    void requireOutOfReach(CommandLine command, List<Path> folders, Path data, @Nullable Path settings)
            throws IOException {
        List<Path> guarded = Stream.of(users, key, users == null ? null : data, users == null ? null : settings)
                .filter(Objects::nonNull)
                .toList();
        for (Path folder : folders) {
            for (Path path : guarded) {
                if (real(path).startsWith(folder.toRealPath())) {
                    throw new ParameterException(command, "--files " + folder + " must not hold " + path);
                }
            }
        }
    }

    /** Also for a path that is yet to be made. */
    private static Path real(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        return Files.exists(absolute) || parent == null
                ? absolute.toRealPath()
                : real(parent).resolve(absolute.getFileName()).normalize();
    }

    private boolean isLoopback(CommandLine command) {
        try {
            return Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            throw new ParameterException(command, "--host " + host + " is not a known host", e);
        }
    }
}
