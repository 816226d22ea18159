package dev.asterism.server.shell;

import dev.asterism.jdbc.AsterismConnection;
import dev.asterism.jdbc.ErrorPosition;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.connection.SessionStatement;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.text.SqlScript;
import dev.asterism.server.output.Heading;
import dev.asterism.server.output.OutputFormat;
import dev.asterism.server.output.RowPrinter;
import dev.asterism.server.terminal.Ink;
import dev.asterism.server.terminal.ProgressBar;
import dev.asterism.server.terminal.Quantities;
import dev.asterism.server.terminal.Screen;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements and prints what they give: results on standard output, everything else on standard error. */
public final class StatementRunner implements AutoCloseable {
    private static final int CHUNK_CHARACTERS = 1 << 15;
    private final AsterismConnection connection;
    private final Screen screen;
    private final PrintWriter out;
    private final PrintWriter err;
    private final ProgressBar progress;
    private Presentation presentation;
    private volatile @Nullable Statement running;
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

    /** Runs statements until one fails, and tells whether none did. An error names the file, if there is one. */
    public boolean runScript(String script, @Nullable String file) {
        cancelled = false;
        for (SqlScript.Part part : SqlScript.split(script)) {
            try {
                run(part.sql());
            } catch (SQLException | IOException e) {
                complain(ErrorLine.at(file == null ? "" : " in the statement at " + file + ":" + part.line(), e));
                if (e instanceof SQLException failure
                        && screen.isTerminal(Screen.Channel.ERROR)
                        && !Secrets.mayBeIn(part.sql())) {
                    ErrorPosition.of(failure)
                            .flatMap(place -> ErrorCaret.under(part.sql(), place, screen))
                            .ifPresent(err::println);
                }
                return false;
            }
        }
        return true;
    }

    /** Stops the running statement and those after it, from any thread. */
    public void cancel() {
        cancelled = true;
        Statement statement = running;
        if (statement != null) {
            try {
                statement.cancel();
            } catch (SQLException e) {
                // It ended in the meantime.
            }
        }
    }

    @Override
    public void close() {
        progress.close();
    }

    Connection connection() {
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

    void complain(String line) {
        tell(Ink.RED, line);
    }

    private void tell(Ink ink, String line) {
        String shown = VisibleText.of(line);
        err.println(screen.isTerminal(Screen.Channel.ERROR) ? ink.on(screen, shown) : shown);
    }

    private void run(String sql) throws SQLException, IOException {
        long start = System.nanoTime();
        try (Statement statement = connection.createStatement()) {
            running = statement;
            checkCancelled();
            progress.show(() -> new ProgressBar.Stage("Running", connection.progress()));
            if (statement.execute(sql)) {
                StatementKind kind = statement.unwrap(SessionStatement.class).lastKind();
                if (kind == StatementKind.SHOW_CREATE && !presentation.format().isForPrograms()) {
                    printStatements(statement.getResultSet());
                } else {
                    print(statement.getResultSet(), kind.isReport() ? OutputFormat.ALL_ROWS : presentation.maxRows());
                }
            } else if (statement.getLargeUpdateCount() > 0
                    && !presentation.format().isForPrograms()) {
                write(new StringBuilder(Quantities.count(statement.getLargeUpdateCount(), "row")).append(" changed\n"));
            }
            progress.hide();
            for (SQLWarning notice = statement.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                err.println(VisibleText.of(String.valueOf(notice.getMessage())));
            }
        } finally {
            running = null;
            progress.hide();
        }
        if (presentation.timing()) {
            tell(Ink.FAINT, Quantities.timeSince(start));
        }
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
        RowPrinter printer = presentation.format().printer(headings, screen, maxRows);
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
        out.append(text);
        text.setLength(0);
        if (out.checkError()) {
            throw new IOException("Cannot write to standard output");
        }
    }
}
