package dev.asterism.jdbc.wire;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How the driver logs in to a server that its own account started, when it is given no password. The server leaves a
 * random key in a file that only the account reads, as one line: its address, its process id and the key.
 *
 * <p>A key is good only while its server runs, and for all that time the server holds the address. So a key that is
 * read before a socket is opened either reaches its own server or is worthless.
 */
public final class OwnerKey {
    /** The login that a server without a users file makes. */
    public static final String USER = "admin";

    /** What comes before the key in the Authorization header. */
    public static final String SCHEME = "Bearer ";

    private static final String HOME_FOLDER = ".asterism";
    private static final String TEMPORARY_FOLDER_PREFIX = "asterism-keys-";
    private static final String SUFFIX = ".key";
    private static final Pattern LINE = Pattern.compile("(\\S+) (\\d{1,18}) (\\w+)\n");

    private OwnerKey() {}

    /** Where the key for an address may be: in the home folder, or for an account without one in the temporary folder. */
    public static List<Path> files(InetSocketAddress server) {
        Path home = Path.of(System.getProperty("user.home"));
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        String account = System.getProperty("user.name").replaceAll("\\W", "_");
        return Stream.concat(
                        Stream.of(home).filter(Files::isDirectory).map(folder -> folder.resolve(HOME_FOLDER)),
                        Stream.of(temporary.resolve(TEMPORARY_FOLDER_PREFIX + account)))
                .map(folder -> folder.resolve(name(server) + SUFFIX))
                .toList();
    }

    /** Whether a file is where some server keeps its key, or writes its next one. */
    public static boolean isKeyFile(Path file) {
        Path parent = file.getParent();
        String folder = parent == null ? "" : String.valueOf(parent.getFileName());
        return (folder.equals(HOME_FOLDER) || folder.startsWith(TEMPORARY_FOLDER_PREFIX))
                && String.valueOf(file.getFileName()).contains(SUFFIX);
    }

    /** The content of the file for a server in this process. */
    public static String line(InetSocketAddress server, String key) {
        return name(server) + " " + ProcessHandle.current().pid() + " " + key + "\n";
    }

    /** The key of this account's running server at exactly this loopback address. */
    public static Optional<String> find(InetSocketAddress server) {
        if (server.isUnresolved() || !server.getAddress().isLoopbackAddress()) {
            return Optional.empty();
        }
        return files(server).stream()
                .filter(Files::isRegularFile)
                .flatMap(file -> read(file, server).stream())
                .findFirst();
    }

    private static Optional<String> read(Path file, InetSocketAddress server) {
        try {
            Matcher line = LINE.matcher(Files.readString(file));
            return line.matches() && line.group(1).equals(name(server)) && runsHere(Long.parseLong(line.group(2)))
                    ? Optional.of(line.group(3))
                    : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Not so for a server that was killed, or one on another machine that shares the home folder. */
    private static boolean runsHere(long pid) {
        Optional<String> account = ProcessHandle.current().info().user();
        return ProcessHandle.of(pid)
                .filter(process -> process.info().user().equals(account))
                .isPresent();
    }

    private static String name(InetSocketAddress server) {
        return server.getAddress().getHostAddress().replace(':', '.') + "-" + server.getPort();
    }
}
