package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;

/** The interactive shell: line editing, history, statements over several lines, and Ctrl-C for the query alone. */
public final class Shell {
    private final StatementRunner runner;
    private final Screen screen;
    private final Path historyFile;
    private final ShellCommands commands;
    private final SqlCompleter completer;

    public Shell(StatementRunner runner, Screen screen, Path historyFile) {
        this.runner = runner;
        this.screen = screen;
        this.historyFile = historyFile;
        this.commands = new ShellCommands(runner);
        this.completer = new SqlCompleter(runner.connection());
    }

    public void run() throws IOException, SQLException {
        try (Terminal terminal = screen.open()) {
            terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
            hideControlKeys(terminal);
            LineReader reader = reader(terminal);
            runner.tell(Product.NAME + " " + Product.VERSION + ", connected to "
                    + VisibleText.of(runner.connection().getMetaData().getURL()));
            runner.tell("End statements with a semicolon. \\? gives help, and Ctrl-D leaves.");
            while (answer(read(reader))) {
                if (runner.connection().isClosed()) {
                    throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection is closed");
                }
            }
        }
    }

    /** Or Ctrl-C would leave its mark beside the progress bar. Closing the terminal undoes this. */
    private static void hideControlKeys(Terminal terminal) {
        Attributes attributes = terminal.getAttributes();
        attributes.setLocalFlag(Attributes.LocalFlag.ECHOCTL, false);
        terminal.setAttributes(attributes);
    }

    private LineReader reader(Terminal terminal) {
        return LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new InputParser())
                .completer(completer)
                .completionMatcher(new SqlCompleter.Matcher())
                .highlighter(screen.hasColor() ? new SqlHighlighter() : new DefaultHighlighter())
                .history(new DiscreetHistory())
                .variable(LineReader.HISTORY_FILE, DiscreetHistory.prepare(historyFile) ? historyFile : null)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "      ... ")
                .variable(LineReader.BLINK_MATCHING_PAREN, 0)
                .variable(LineReader.FEATURES_MAX_BUFFER_SIZE, 20_000)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
    }

    private static String read(LineReader reader) {
        try {
            return reader.readLine("asterism> ");
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "\\q";
        }
    }

    /** Returns false when it is time to leave. */
    private boolean answer(String input) {
        completer.forgetCatalog();
        Optional<ShellCommands.Call> call = ShellCommands.parse(input);
        if (call.isPresent()) {
            return commands.run(call.get());
        }
        runner.runScript(input, null);
        return true;
    }
}
