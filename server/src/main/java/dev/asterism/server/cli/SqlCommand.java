package dev.asterism.server.cli;

import dev.asterism.jdbc.Driver;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.server.shell.OutputFormat;
import dev.asterism.server.shell.ScriptText;
import dev.asterism.server.shell.Shell;
import dev.asterism.server.shell.StatementRunner;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs statements from the command line, a file, standard input or a person. */
@Command(
        name = "sql",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = {
            "Runs statements, or opens a shell.",
            "Semicolons separate the statements, and the first failure ends the run. With neither -c nor -f, they come from standard input."
        })
final class SqlCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "URL",
            description = "jdbc:asterism://HOST:PORT, jdbc:asterism:file:DIR or jdbc:asterism:mem:")
    private String url = "";

    @Option(
            names = {"-c", "--command"},
            paramLabel = "SQL",
            description = "The statements to run.")
    private @Nullable String sql;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "A file of statements.")
    private @Nullable Path file;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private OutputFormat format = OutputFormat.TABLE;

    @Override
    public Integer call() throws IOException, SQLException {
        CommandLine command = Objects.requireNonNull(spec).commandLine();
        if (sql != null && file != null) {
            throw new ParameterException(command, "Give -c or -f, not both");
        }
        if (!url.startsWith(DatabaseUrl.PREFIX)) {
            throw new ParameterException(command, "The URL must start with " + DatabaseUrl.PREFIX);
        }
        String script = script();
        try (Connection connection = Objects.requireNonNull(new Driver().connect(url, null))) {
            StatementRunner runner = new StatementRunner(connection, format, command.getOut(), command.getErr());
            if (script == null) {
                new Shell(runner, command.getErr()).run();
                return ExitCode.OK;
            }
            // On Ctrl-C, a server is told to stop the work.
            Runtime.getRuntime().addShutdownHook(new Thread(runner::cancel));
            return runner.runScript(script, file == null ? null : file.toString()) ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    /** The statements, or null when a person will type them. */
    private @Nullable String script() throws IOException {
        if (sql != null) {
            return sql;
        }
        if (file != null) {
            return ScriptText.read(file);
        }
        return Shell.hasTerminal() ? null : ScriptText.decode(System.in.readAllBytes(), "Standard input");
    }
}
