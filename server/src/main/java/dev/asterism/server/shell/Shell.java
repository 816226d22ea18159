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
    private final Editor editor;
    private final ScriptRunner scripts;
    private final SqlCompleter completer;
    private String lastStatement = "";
    /** What the next prompt begins with. */
    private String draft = "";

    public Shell(StatementRunner runner, ScriptRunner scripts, Screen screen, Path historyFile, Editor editor) {
        this.runner = runner;
        this.screen = screen;
        this.historyFile = historyFile;
        this.editor = editor;
        this.scripts = scripts;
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
            while (answer(read(reader), reader)) {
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

    private String read(LineReader reader) {
        String begun = draft;
        draft = "";
        try {
            return reader.readLine("asterism> ", null, begun);
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "\\q";
        }
    }

    /** Returns false when it is time to leave. */
    private boolean answer(String input, LineReader reader) {
        completer.forgetCatalog();
        Optional<ShellCommands.Call> call = ShellCommands.parse(input);
        String script = ShellCommands.spelledOut(input);
        if (call.isPresent() && call.get().name().equals("\\e")) {
            script = edit(call.get(), reader.getTerminal());
            if (!ScriptReader.isComplete(script)) {
                draft = script;
                return true;
            }
            if (!script.isBlank()) {
                reader.getHistory().add(script);
            }
        }
        if (!script.isBlank() && ShellCommands.parse(script).isEmpty()) {
            lastStatement = script;
        }
        return scripts.run(ScriptText.of(script), false) != ScriptRunner.Outcome.LEFT;
    }

    /** Empty if nothing was saved. */
    private String edit(ShellCommands.Call call, Terminal terminal) {
        terminal.pause();
        try {
            return call.argument().isEmpty() ? editor.edit(lastStatement) : editor.edit(LocalFiles.path(call.file()));
        } catch (IOException | SQLException failure) {
            runner.complain(ErrorLine.of(failure));
            return "";
        } finally {
            terminal.resume();
        }
    }
}
