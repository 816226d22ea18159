package dev.asterism.server.shell;

import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.ErrorPosition;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.connection.SessionStatement;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.output.Heading;
import dev.asterism.server.output.OutputFormat;
import dev.asterism.server.output.RowPrinter;
import dev.asterism.server.terminal.Ink;
import dev.asterism.server.terminal.ProgressBar;
import dev.asterism.server.terminal.Quantities;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.WriterOutputStream;
import org.jspecify.annotations.Nullable;

/** Runs statements and prints what they give: results on standard output, everything else on standard error. */
public final class StatementRunner implements AutoCloseable {
    private interface Work {
        void run() throws SQLException, IOException;
    }

    private static final int CHUNK_CHARACTERS = 1 << 15;
    private final AsterismConnection connection;
    private final Screen screen;
    private final PrintWriter out;
    private final PrintWriter err;
    private final ProgressBar progress;
    private Presentation presentation;
    /** Where {@code \o} has sent the results. */
    private @Nullable Writer file;

    private volatile boolean cancelled;

    public StatementRunner(
            AsterismConnection connection, Presentation presentation, Screen screen, PrintWriter out, PrintWriter err) {
        this.connection = connection;
        this.presentation = presentation;
        this.screen = screen;
        this.out = out;
        this.err = err;
        this.progress = new ProgressBar(screen, err);
    }

    /** Marks the place of a failure in its statement, for a person at a terminal. */
    void pointAt(SQLException failure, String sql) {
        if (screen.isTerminal(Screen.Channel.ERROR) && !Secrets.mayBeIn(sql) && !sql.startsWith("\\")) {
            ErrorPosition.of(failure)
                    .flatMap(place -> ErrorCaret.under(sql, place, screen))
                    .ifPresent(err::println);
        }
    }

    /** Takes statements again after a cancel. */
    void resume() {
        cancelled = false;
    }

    boolean isCancelled() {
        return cancelled;
    }

    /** Stops the running statement and those after it, from any thread. */
    public void cancel() {
        cancelled = true;
        try {
            connection.cancel();
        } catch (SQLException e) {
            // The connection was closed in the meantime.
        }
    }

    @Override
    public void close() throws IOException {
        progress.close();
        sendResultsTo(null);
    }

    /** Null sends them to standard output again. */
    void sendResultsTo(@Nullable Writer chosen) throws IOException {
        Writer old = file;
        file = chosen;
        if (old != null) {
            old.close();
        }
    }

    AsterismConnection connection() {
        return connection;
    }

    Presentation presentation() {
        return presentation;
    }

    void present(Presentation changed) {
        presentation = changed;
    }

    /** Says something that is no result. */
    void tell(String text) {
        err.println(text);
    }

    /** Puts a line among the results, unless a program reads them. */
    void echo(String line) throws IOException {
        if (presentation.format().isForPrograms()) {
            tell(VisibleText.of(line));
        } else {
            write(new StringBuilder(VisibleText.of(line)).append('\n'));
        }
    }

    void complain(String line) {
        tell(Ink.RED, line);
    }

    private void tell(Ink ink, String line) {
        String shown = VisibleText.of(line);
        err.println(screen.isTerminal(Screen.Channel.ERROR) ? ink.on(screen, shown) : shown);
    }

    void run(String sql) throws SQLException, IOException {
        watched(() -> {
            try (Statement statement = connection.createStatement()) {
                if (statement.execute(sql)) {
                    StatementKind kind =
                            statement.unwrap(SessionStatement.class).lastKind();
                    if (kind == StatementKind.SHOW_CREATE
                            && !presentation.format().isForPrograms()) {
                        printStatements(statement.getResultSet());
                    } else {
                        print(
                                statement.getResultSet(),
                                kind.isReport() ? OutputFormat.ALL_ROWS : presentation.maxRows());
                    }
                } else {
                    printCount(statement.getLargeUpdateCount(), "changed");
                }
                progress.hide();
                for (SQLWarning notice = statement.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                    err.println(VisibleText.of(String.valueOf(notice.getMessage())));
                }
            }
        });
    }

    void copyIn(String sql, InputStream rows, String name) throws SQLException, IOException {
        watched(() -> {
            AsterismConnection.Loaded loaded = connection.copyIn(sql, rows, name);
            progress.hide();
            printCount(loaded.rows(), "changed");
            loaded.notices().forEach(notice -> err.println(VisibleText.of(notice)));
        });
    }

    void copyOut(CopyStatement copy) throws SQLException, IOException {
        watched(() -> {
            if (copy.place() == CopyStatement.Place.FILE) {
                printCount(
                        LocalFiles.replace(copy.file(), content -> connection.copyOut(copy.sql(), content)), "written");
                return;
            }
            try (OutputStream text = WriterOutputStream.builder()
                    .setWriter(new CopiedText())
                    .setCharsetDecoder(StandardCharsets.UTF_8.newDecoder())
                    .get()) {
                connection.copyOut(copy.sql(), text);
            }
        });
    }

    /** Puts the text of {@code COPY ... TO STDOUT} among the results. */
    private final class CopiedText extends Writer {
        @Override
        public void write(char[] characters, int offset, int length) throws IOException {
            StringBuilder text = new StringBuilder();
            boolean onTerminal = resultScreen().isTerminal(Screen.Channel.OUTPUT);
            for (int index = offset; index < offset + length; index++) {
                char next = characters[index];
                if (onTerminal && next != '\n' && next != '\t' && VisibleText.isControl(next)) {
                    text.append(VisibleText.of(String.valueOf(next)));
                } else {
                    text.append(next);
                }
            }
            StatementRunner.this.write(text);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }

    /** Does one statement's work, with a progress bar and perhaps its time. */
    private void watched(Work work) throws SQLException, IOException {
        long start = System.nanoTime();
        checkCancelled();
        progress.show(() -> new ProgressBar.Stage("Running", connection.progress()));
        try {
            work.run();
        } finally {
            progress.hide();
        }
        if (presentation.timing()) {
            tell(Ink.FAINT, Quantities.timeSince(start));
        }
    }

    private void printCount(long rows, String verb) throws IOException {
        if (rows > 0 && !presentation.format().isForPrograms()) {
            write(new StringBuilder(Quantities.count(rows, "row") + " " + verb + "\n"));
        }
    }

    private Screen resultScreen() {
        return file == null ? screen : Screen.NONE;
    }

    /** Writes definitions as a script, since a table's cell would hide their lines. */
    private void printStatements(ResultSet statements) throws SQLException, IOException {
        StringBuilder text = new StringBuilder();
        while (statements.next()) {
            (statements.getString(1) + ";")
                    .lines()
                    .forEach(line -> text.append(VisibleText.of(line)).append('\n'));
        }
        write(text);
    }

    private void print(ResultSet rows, int maxRows) throws SQLException, IOException {
        List<Heading> headings = Heading.of(rows.getMetaData());
        RowPrinter printer = presentation.format().printer(headings, resultScreen(), maxRows);
        StringBuilder text = new StringBuilder();
        while (rows.next()) {
            checkCancelled();
            if (printer.skipsRow()) {
                continue;
            }
            List<@Nullable String> values = new ArrayList<>(headings.size());
            for (int column = 1; column <= headings.size(); column++) {
                values.add(rows.getString(column));
            }
            printer.row(values, text);
            if (text.length() >= CHUNK_CHARACTERS) {
                write(text);
            }
        }
        printer.end(text);
        write(text);
    }

    private void checkCancelled() throws SQLException {
        if (cancelled) {
            throw SqlErrors.of(SqlErrors.CANCELLED, "the statement was cancelled");
        }
    }

    private void write(StringBuilder text) throws IOException {
        progress.hide();
        Writer target = file == null ? out : file;
        target.append(text).flush();
        text.setLength(0);
        if (out.checkError()) {
            throw new IOException("Cannot write to standard output");
        }
    }
}
