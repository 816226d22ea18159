package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.shell.ErrorLine;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the server until the process is told to stop. */
@Command(
        name = "serve",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Serves a database to JDBC and Avatica clients.")
final class ServeCommand implements Callable<Integer> {
    private static final int LAST_PORT = 65_535;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The database; made if it is missing.")
    private @Nullable Path data;

    @Option(names = "--port", paramLabel = "PORT", description = "Default: ${DEFAULT-VALUE}. 0 takes any free port.")
    private int port = DatabaseUrl.DEFAULT_PORT;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen. Default: ${DEFAULT-VALUE}.")
    private String host = "127.0.0.1";

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "For all queries together, such as 256m. Default: a quarter of the heap.")
    private @Nullable String memory;

    @Option(
            names = "--files",
            paramLabel = "DIR",
            description = "A folder that COPY may use; may be repeated. Default: none.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--attach",
            paramLabel = "PREFIX",
            description = "How the URLs that ATTACH may use begin; may be repeated. Default: none.")
    private List<String> attachPrefixes = new ArrayList<>();

    @Option(
            names = "--idle-timeout",
            paramLabel = "SECONDS",
            description = "Closes the session of a client that is silent this long. Default: ${DEFAULT-VALUE}.")
    private int idleSeconds = ServerOptions.DEFAULT_IDLE_SECONDS;

    @Option(
            names = "--allow-remote",
            description =
                    "Allows a --host that is not loopback. There are no logins: whoever reaches the port can read and change everything.")
    private boolean allowRemote;

    @Option(
            names = "--allow-host",
            paramLabel = "NAME",
            description = "Another host name that clients may use; may be repeated.")
    private List<String> hostNames = new ArrayList<>();

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        ServerOptions options = options(command);
        PrintWriter err = command.getErr();
        try (Database database = Database.open(
                Objects.requireNonNull(data), memory == null ? Map.of() : Map.of("memory_limit", memory))) {
            database.restrictFiles(files);
            database.allowAttaching(attachPrefixes);
            try (DatabaseServer server = DatabaseServer.start(database, options)) {
                // Halting gives the status of the stop itself; the JVM's own would be that of the signal.
                Runtime.getRuntime()
                        .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(stop(server, database, err))));
                err.println("Listening on " + server.url());
                err.println("Avatica clients: " + server.avaticaUrl());
                Thread.currentThread().join();
            }
        }
        return ExitCode.OK;
    }

    private ServerOptions options(CommandLine command) {
        if (port < 0 || port > LAST_PORT) {
            throw new ParameterException(command, "--port must be from 0 to " + LAST_PORT);
        }
        if (host.isBlank()) {
            throw new ParameterException(command, "--host must not be empty");
        }
        if (idleSeconds < 1) {
            throw new ParameterException(command, "--idle-timeout must be at least 1");
        }
        for (Path folder : files) {
            if (!Files.isDirectory(folder)) {
                throw new ParameterException(command, "--files " + folder + " is not a folder");
            }
        }
        try {
            if (!allowRemote
                    && !Arrays.stream(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress)) {
                throw new ParameterException(
                        command,
                        "--host " + host
                                + " opens the database to other machines, and there are no logins; add --allow-remote to accept that");
            }
            return new ServerOptions(
                    host,
                    port,
                    Set.copyOf(hostNames),
                    Duration.ofSeconds(idleSeconds),
                    ServerOptions.defaultMaxRequestBytes());
        } catch (UnknownHostException e) {
            throw new ParameterException(command, "--host " + host + " is not a known host", e);
        }
    }

    private static int stop(DatabaseServer server, Database database, PrintWriter err) {
        try (database) {
            server.close();
        } catch (SQLException | RuntimeException e) {
            err.println(ErrorLine.of(e));
            return ExitCode.SOFTWARE;
        }
        err.println("Stopped");
        return ExitCode.OK;
    }
}
