package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.text.SqlScript;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jline.reader.EOFError;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** The interactive shell: line editing, history, statements over several lines, and Ctrl-C for the query alone. */
public final class Shell {
    private static final Set<String> QUIT = Set.of("\\q", "quit", "exit");
    private static final Set<String> HELP = Set.of("\\?", "help");
    private static final String HELP_TEXT = """
            End each statement with a semicolon. Ctrl-C cancels it.
              \\d        list the tables
              \\d TABLE  describe a table
              \\q        leave (or Ctrl-D)\
            """;
    private static final double NANOS_PER_MILLI = 1e6;

    private final StatementRunner runner;
    private final PrintWriter err;

    public Shell(StatementRunner runner, PrintWriter err) {
        this.runner = runner;
        this.err = err;
    }

    /** Whether standard input and output are a terminal. From Java 22 to 24, a console exists even in a pipe. */
    @SuppressWarnings("SystemConsoleNull") // The method that the check asks for is looked up, since Java 17 lacks it.
    public static boolean hasTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    public void run() throws IOException, SQLException {
        try (Terminal terminal =
                TerminalBuilder.builder().system(true).dumb(true).build()) {
            terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new StatementParser())
                    .variable(LineReader.HISTORY_FILE, historyFile())
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "      ... ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.INSERT_TAB, true)
                    .build();
            err.println(Product.NAME + " " + Product.VERSION + ". End statements with a semicolon; \\? for help.");
            for (String input = read(reader); !QUIT.contains(word(input)); input = read(reader)) {
                answer(input);
                if (runner.isDisconnected()) {
                    throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection is closed");
                }
            }
        }
    }

    private static String read(LineReader reader) {
        try {
            return reader.readLine("asterism> ");
        } catch (UserInterruptException e) {
            return "";
        } catch (EndOfFileException e) {
            return "quit";
        }
    }

    private void answer(String input) {
        String word = word(input);
        if (HELP.contains(word)) {
            err.println(HELP_TEXT);
        } else if (word.equals("\\d")) {
            runner.runScript("SHOW TABLES", null);
        } else if (word.startsWith("\\d ")) {
            runner.runScript("DESCRIBE" + input.strip().substring("\\d".length()), null);
        } else if (word.startsWith("\\")) {
            err.println("Error: No such command; \\? lists them");
        } else if (!word.isEmpty()) {
            long start = System.nanoTime();
            if (runner.runScript(input, null)) {
                err.println(
                        String.format(Locale.ROOT, "%.1f ms", (double) (System.nanoTime() - start) / NANOS_PER_MILLI));
            }
        }
    }

    private static String word(String input) {
        return input.strip().replaceFirst("\\s*;$", "").toLowerCase(Locale.ROOT);
    }

    /** Readable by its owner alone, as statements may hold secrets; null where it cannot be made. */
    private static @Nullable Path historyFile() {
        Path file = Path.of(
                Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
                ".asterism_history");
        try {
            return file.getFileSystem().supportedFileAttributeViews().contains("posix")
                    ? Files.createFile(
                            file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                    : Files.createFile(file);
        } catch (FileAlreadyExistsException e) {
            return Files.isWritable(file) ? file : null;
        } catch (IOException e) {
            return null;
        }
    }

    /** Asks for another line until the statement has its semicolon. */
    private static final class StatementParser implements Parser {
        private final Parser words = new DefaultParser().quoteChars(new char[0]).escapeChars(new char[0]);

        @Override
        public ParsedLine parse(String line, int cursor, ParseContext context) {
            String word = word(line);
            boolean command = word.startsWith("\\") || QUIT.contains(word) || HELP.contains(word);
            if (context == ParseContext.ACCEPT_LINE && !command && !SqlScript.isComplete(line)) {
                throw new EOFError(-1, cursor, "The statement has no semicolon yet");
            }
            return words.parse(line, cursor, context);
        }

        @Override
        public boolean isEscapeChar(char character) {
            return false;
        }
    }
}
