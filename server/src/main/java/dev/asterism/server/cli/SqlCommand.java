package dev.asterism.server.cli;

import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.output.OutputFormat;
import dev.asterism.server.shell.Editor;
import dev.asterism.server.shell.Presentation;
import dev.asterism.server.shell.ScriptRunner;
import dev.asterism.server.shell.ScriptText;
import dev.asterism.server.shell.Shell;
import dev.asterism.server.shell.StatementRunner;
import dev.asterism.server.terminal.Screen;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** Runs statements from the command line, a file, standard input or a person. */
@Command(
        name = "sql",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = {
            "Runs statements, or opens a shell.",
            "Semicolons separate the statements, and the first failure ends the run. A plain file of pg_dump is such a script. With neither -c nor -f, they come from standard input."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  asterism sql jdbc:asterism://127.0.0.1:8765 --user ann",
            "  asterism sql jdbc:asterism:file:sales -f report.sql --format csv > report.csv",
            "  pg_dump --no-owner shop | asterism sql jdbc:asterism:file:shop --keep-going",
            "  asterism sql jdbc:asterism:mem: -c \"SELECT * FROM read_csv('sales.csv')\""
        })
final class SqlCommand extends ClientCommand {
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

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "That of the file or standard input, if not UTF-8.")
    private @Nullable Charset encoding;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default), csv, json, or lines: a line for each value.")
    private OutputFormat format = OutputFormat.TABLE;

    @Option(
            names = "--max-rows",
            paramLabel = "COUNT",
            description = "The most rows of a table on a terminal; 0 for all. Default: ${DEFAULT-VALUE}.")
    private int maxRows = Presentation.USUAL_ROWS;

    @Option(names = "--timing", description = "Says how long each statement took, as the shell does.")
    private boolean timing;

    @Option(names = "--keep-going", description = "Goes on after a failure, and lists the failures at the end.")
    private boolean keepGoing;

    @Override
    public Integer call() throws IOException, SQLException {
        if (sql != null && file != null) {
            throw misuse("Give -c or -f, not both");
        }
        if (maxRows < 0) {
            throw misuse("--max-rows must not be negative");
        }
        url();
        try (ScriptText script = script();
                AsterismConnection connection = connect();
                StatementRunner runner = new StatementRunner(
                        connection,
                        new Presentation(format, maxRows, timing || script == null),
                        screen(),
                        out(),
                        err())) {
            ScriptRunner scripts = new ScriptRunner(runner, keepGoing);
            if (script == null) {
                new Shell(runner, scripts, screen(), historyFile(), Editor.ofEnvironment()).run();
                return ExitCode.OK;
            }
            if (Interruption.guard(runner::cancel, () -> scripts.run(script, sql != null))
                    == ScriptRunner.Outcome.FAILED) {
                return ExitCode.SOFTWARE;
            }
            if (connection.inTransaction()) {
                throw SqlErrors.of(
                        SqlErrors.IN_TRANSACTION,
                        "The script left a transaction open, which was rolled back; end it with COMMIT or ROLLBACK");
            }
            return ExitCode.OK;
        }
    }

    /** The statements, or null when a person will type them. */
    private @Nullable ScriptText script() throws IOException {
        if (sql != null) {
            return ScriptText.of(sql);
        }
        if (file != null) {
            return ScriptText.of(file, encoding);
        }
        return screen().isTerminal(Screen.Channel.INPUT) ? null : ScriptText.ofStandardInput(encoding);
    }

    private static Path historyFile() {
        String chosen = System.getenv("ASTERISM_HISTORY");
        return chosen != null
                ? Path.of(chosen)
                : Path.of(
                        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
                        ".asterism_history");
    }
}
