package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.jdbc.wire.OwnerKey;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import dev.asterism.server.security.OwnerLogin;
import dev.asterism.server.shell.ErrorLine;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Runs the server until the process is told to stop. */
@Command(
        name = "serve",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        preprocessor = ServeSettings.class,
        description = "Serves a database to JDBC, PostgreSQL and Avatica clients, and to its console.",
        footer =
                "%nAn option that is left out is taken from the environment, such as ASTERISM_MAX_CONNECTIONS, or else from the --config file.")
final class ServeCommand implements Callable<Integer> {
    private static final int LAST_PORT = 65_535;

    @Spec
    private @Nullable CommandSpec spec;

    @Option(names = "--data", required = true, paramLabel = "DIR", description = "The database; made if it is missing.")
    private @Nullable Path data;

    @Option(names = "--port", paramLabel = "PORT", description = "Default: ${DEFAULT-VALUE}. 0 takes any free port.")
    private int port = DatabaseUrl.DEFAULT_PORT;

    @Mixin
    private AccessOptions access = new AccessOptions();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description = "For the cache and all queries together, such as 256m. Default: half the heap.")
    private @Nullable String memory;

    @Option(
            names = "--temp-directory",
            paramLabel = "DIR",
            description = "Where queries spill. Default: the database's folder.")
    private @Nullable String tempDirectory;

    @Option(
            names = "--temp-limit",
            paramLabel = "SIZE",
            description = "The most that they spill together. Default: 32g.")
    private @Nullable String tempLimit;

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

    @Mixin
    private LoadOptions load = new LoadOptions();

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description =
                    "A setting that sessions begin with, such as statement_timeout=5min; may be repeated. Only admins may exceed statement_timeout and memory_limit.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = ServeSettings.FILE_OPTION,
            paramLabel = "FILE",
            description = "A file with lines such as: port = 8765")
    private @Nullable Path settingsFile;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        ServerOptions options = options(command);
        PrintWriter err = command.getErr();
        try (Database database = Database.open(Objects.requireNonNull(data), databaseOptions())) {
            database.restrictFiles(files, Stream.ofNullable(settingsFile).toArray(Path[]::new));
            database.allowAttaching(attachPrefixes);
            database.setSessionDefaults(settings);
            if (access.needsOwnerLogin()) {
                OwnerLogin owner = new OwnerLogin(data);
                serve(
                        database,
                        options.withSecurity(owner.users(database.logins()), options.certificate()),
                        owner,
                        err);
            } else {
                serve(database, options, null, err);
            }
        }
        return ExitCode.OK;
    }

    private static void serve(Database database, ServerOptions options, @Nullable OwnerLogin owner, PrintWriter err)
            throws IOException, InterruptedException {
        try (DatabaseServer server =
                DatabaseServer.start(database, options, owner == null ? address -> {} : owner::publishKey)) {
            // Halting gives the status of the stop itself; the JVM's own would be that of the signal.
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Runtime.getRuntime().halt(stop(server, database, owner, err))));
            err.println("Listening on " + server.url());
            err.println("PostgreSQL clients: " + server.postgresqlUrl().substring("jdbc:".length()));
            err.println("Avatica clients: " + server.avaticaUrl());
            err.println("Console: " + server.httpUrl() + "/");
            err.println("Login: " + howToLogIn(options, owner));
            WarmUp.beforeFirstSession(database);
            Thread.currentThread().join();
        }
    }

    /** Never the password itself, since these lines may go to a log. */
    private static String howToLogIn(ServerOptions options, @Nullable OwnerLogin owner) {
        if (owner == null) {
            return options.users() == null
                    ? "none; whoever reaches the port can read and change everything"
                    : "as a user of the users file";
        }
        String login = "user " + OwnerKey.USER + ", with the password in " + owner.passwordFile();
        return owner.isKeyPublished()
                ? login + System.lineSeparator()
                        + "Asterism's driver and command line log in by themselves, for this account on this machine."
                : login;
    }

    private ServerOptions options(CommandLine command) throws IOException {
        if (port < 0 || port > LAST_PORT) {
            throw new ParameterException(command, "--port must be from 0 to " + LAST_PORT);
        }
        for (Path folder : files) {
            if (!Files.isDirectory(folder)) {
                throw new ParameterException(command, "--files " + folder + " is not a folder");
            }
        }
        access.requireOutOfReach(command, files, Objects.requireNonNull(data), settingsFile);
        return access.options(command, port, load.idleTimeout(command)).withSupervision(load.supervision(command));
    }

    private Map<String, String> databaseOptions() {
        Map<String, String> options = new LinkedHashMap<>(settings);
        // To a database that opens, memory_limit is its whole budget; in --set it is one statement's part.
        options.keySet().removeIf("memory_limit"::equalsIgnoreCase);
        if (memory != null) {
            options.put("memory_limit", memory);
        }
        options.compute("temp_directory", (name, set) -> tempDirectory == null ? set : tempDirectory);
        options.compute("temp_limit", (name, set) -> tempLimit == null ? set : tempLimit);
        return options;
    }

    private static int stop(DatabaseServer server, Database database, @Nullable OwnerLogin owner, PrintWriter err) {
        if (owner != null) {
            owner.withdrawKey();
        }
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
