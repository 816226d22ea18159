package dev.asterism.server.cli;

import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.Driver;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.jdbc.wire.OwnerKey;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that connects to a database. A password is never an argument, which every user of a machine can see. */
abstract class ClientCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "URL",
            description = "jdbc:asterism://HOST:PORT, jdbc:asterism:file:DIR or jdbc:asterism:mem:")
    private String url = "";

    @Option(
            names = {"-u", "--user"},
            paramLabel = "NAME",
            description =
                    "Who logs in. Default: ASTERISM_USER. The password comes from ASTERISM_PASSWORD, or is asked for.")
    private @Nullable String user;

    final DatabaseUrl url() throws SQLException {
        if (!url.startsWith(DatabaseUrl.PREFIX)) {
            throw misuse(
                    "The URL must start with " + DatabaseUrl.PREFIX + ", as in " + DatabaseUrl.PREFIX + "file:DIR");
        }
        return DatabaseUrl.parse(url);
    }

    final AsterismConnection connect() throws SQLException, IOException {
        DatabaseUrl parsed = url();
        String inUrl = parsed.options().get("user");
        if (user != null && inUrl != null && !user.equals(inUrl)) {
            throw misuse("--user and the URL name different users");
        }
        String name = user != null ? user : inUrl != null ? inUrl : System.getenv("ASTERISM_USER");
        Properties login = new Properties();
        if (name != null && !name.isEmpty()) {
            login.setProperty("user", name);
            if (parsed.target() instanceof DatabaseUrl.Server server
                    && !parsed.options().containsKey("password")
                    && !driverLogsIn(name, server)) {
                login.setProperty("password", password(name));
            }
        }
        return Objects.requireNonNull(new Driver().connect(url, login)).unwrap(AsterismConnection.class);
    }

    /** The owner of a server is not asked for a password. */
    private static boolean driverLogsIn(String name, DatabaseUrl.Server server) {
        return name.equals(OwnerKey.USER)
                && System.getenv("ASTERISM_PASSWORD") == null
                && OwnerKey.find(new InetSocketAddress(server.host(), server.port()))
                        .isPresent();
    }

    private String password(String name) throws IOException {
        String given = System.getenv("ASTERISM_PASSWORD");
        if (given != null) {
            return given;
        }
        if (!screen().isTerminal(Screen.Channel.INPUT)) {
            throw misuse("There is no terminal on which to ask for the password; set ASTERISM_PASSWORD");
        }
        try (Terminal terminal = screen().open()) {
            return LineReaderBuilder.builder()
                    .terminal(terminal)
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .build()
                    .readLine("Password for " + VisibleText.of(name).replace("%", "%%") + ": ", '\0');
        } catch (UserInterruptException | EndOfFileException e) {
            throw new IOException("No password was given", e);
        }
    }
}
