package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.assertOneLine;
import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.access.Account;
import dev.asterism.engine.access.ScramVerifier;
import dev.asterism.engine.access.UserRole;
import dev.asterism.engine.access.UsersFile;
import dev.asterism.server.security.Users;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command {@code user}, and what {@code serve} checks before it listens. */
class ServerCommandsTest {
    private Path folder;
    private Path users;
    /** No database opens on a plain file, so nothing listens even where the options pass. */
    private String noDatabase;

    @BeforeEach
    void prepare(@TempDir Path temporary) throws IOException {
        folder = temporary;
        users = folder.resolve("users");
        noDatabase = Files.createFile(folder.resolve("plain-file")).toString();
    }

    private Exit user(String input, String... arguments) {
        InputStream usual = System.in;
        System.setIn(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
        try {
            return asterism(Stream.of(List.of("user"), List.of(arguments), List.of("--users", users.toString()))
                    .flatMap(List::stream)
                    .toArray(String[]::new));
        } finally {
            System.setIn(usual);
        }
    }

    private Exit serve(String... arguments) {
        return asterism(Stream.concat(Stream.of("serve", "--data", noDatabase), Stream.of(arguments))
                .toArray(String[]::new));
    }

    private void addQuickUser() throws IOException {
        UsersFile.write(users, List.of(new Account("ada", UserRole.ADMIN, ScramVerifier.of("first password", 1))));
    }

    @Test
    void passwordsAreSaltedSlowlyHashedAndKeptFromOthers() throws Exception {
        user("same p\u00e4ssword\r\n", "add", "ada", "admin").succeeded();
        user("same p\u00e4ssword", "add", "rita", "read-only").succeeded();
        List<ScramVerifier> hashes = UsersFile.read(users).values().stream()
                .map(account -> (ScramVerifier) account.password())
                .toList();
        assertThat(hashes).allMatch(hash -> hash.iterations() == 100_000);
        assertThat(hashes.get(0).storedKey()).isNotEqualTo(hashes.get(1).storedKey());
        assertThat(Files.readString(users)).doesNotContain("same");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(users)))
                .isEqualTo("rw-------");
        assertThat(Users.open(users).check("here", "ada", "same p\u00e4ssword").role())
                .isEqualTo(UserRole.ADMIN);
    }

    @Test
    void usersAreChangedListedAndRemoved() throws IOException {
        addQuickUser();
        Files.setPosixFilePermissions(users, PosixFilePermissions.fromString("rw-r-----"));
        user("", "role", "ada", "read-write").succeeded();
        user("second password", "password", "ada").succeeded();
        assertThat(UsersFile.read(users).get("ada").password().matches("second password"))
                .isTrue();
        assertThat(user("", "list").succeeded().lines()).containsExactly("ada\tread-write");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(users)))
                .isEqualTo("rw-r-----");
        user("", "remove", "ada").succeeded();
        assertThat(user("", "list").succeeded()).isEmpty();
        assertOneLine(1, "has no users", serve("--users", users.toString()));
    }

    @Test
    void mistakesLeaveTheFileAsItWas() throws IOException {
        addQuickUser();
        String before = Files.readString(users);
        assertOneLine(1, "exists already", user("long enough", "add", "ada", "admin"));
        assertOneLine(1, "from 8", user("short", "add", "bob", "admin"));
        assertOneLine(2, "A name must be", user("long enough", "add", "bob:admin\nx", "admin"));
        assertOneLine(2, "A role is", user("long enough", "add", "bob", "root"));
        assertOneLine(1, "no user bob", user("", "remove", "bob"));
        assertOneLine(2, "subcommand", user(""));
        assertThat(users).hasContent(before);
    }

    @Test
    void anotherBindAddressNeedsTlsOrAFlag() throws IOException {
        addQuickUser();
        String file = users.toString();
        for (String host : List.of("0.0.0.0", "::")) {
            assertOneLine(2, "or --allow-plaintext", serve("--host", host));
            assertOneLine(2, "or --allow-plaintext", serve("--host", host, "--users", file));
            assertOneLine(1, "plain-file", serve("--host", host, "--users", file, "--allow-plaintext"));
            assertOneLine(1, "plain-file", serve("--host", host, "--allow-plaintext"));
            assertOneLine(1, "plain-file", serve("--host", host, "--allow-remote"));
            assertOneLine(1, "no certificate", serve("--host", host, "--tls-certificate", file, "--tls-key", file));
            assertOneLine(2, "add --allow-remote", serve("--host", host, "--no-login", "--allow-plaintext"));
            assertOneLine(1, "plain-file", serve("--host", host, "--no-login", "--allow-remote"));
        }
        assertOneLine(2, "contradict", serve("--no-login", "--users", file));
        // The default host passes the same check, so it is loopback.
        assertOneLine(1, "plain-file", serve());
    }

    @Test
    void theUsersFileMustBeOutOfCopysReach() throws IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        users = files.resolve("users");
        addQuickUser();
        Path link = Files.createSymbolicLink(folder.resolve("link"), users);
        assertOneLine(2, "must not hold " + link, serve("--users", link.toString(), "--files", files.toString()));
    }

    @Test
    void aFlagOverridesTheSettingsFile() throws IOException {
        Path file = Files.writeString(
                folder.resolve("asterism.conf"), "# A server\n\nmax-running = 0\r\nallow-remote = false\n");
        assertOneLine(2, "--max-running must be", serve("--config", file.toString()));
        assertOneLine(1, "plain-file", serve("--config", file.toString(), "--max-running=1"));
        assertOneLine(
                2, "--allow-plaintext", serve("--config", file.toString(), "--max-running=1", "--host", "0.0.0.0"));
        Files.writeString(file, "port = 1\nprot = 2\n");
        assertOneLine(2, "Line 2 of", serve("--config=" + file));
        assertOneLine(
                2, "cannot be read", serve("--config", folder.resolve("missing").toString()));
        assertOneLine(1, "42704", serve("--set", "nothing=1"));
        assertOneLine(2, "go together", serve("--tls-key", file.toString()));
    }
}
