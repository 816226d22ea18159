package dev.asterism.server.shell;

import dev.asterism.jdbc.text.SqlScript;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs statements and prints what they give: results on standard output, everything else on standard error. */
public final class StatementRunner {
    private static final int CHUNK_CHARACTERS = 1 << 15;
    private static final Set<Integer> NUMBER_TYPES =
            Set.of(Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT, Types.REAL, Types.DOUBLE, Types.DECIMAL);

    private final Connection connection;
    private final OutputFormat format;
    private final PrintWriter out;
    private final PrintWriter err;
    private volatile @Nullable Statement running;

    public StatementRunner(Connection connection, OutputFormat format, PrintWriter out, PrintWriter err) {
        this.connection = connection;
        this.format = format;
        this.out = out;
        this.err = err;
    }

    /** Runs statements until one fails, and tells whether none did. An error names the file, if there is one. */
    public boolean runScript(String script, @Nullable String file) {
        for (SqlScript.Part part : SqlScript.split(script)) {
            try {
                run(part.sql());
            } catch (SQLException | IOException e) {
                err.println(ErrorLine.at(file == null ? "" : " in the statement at " + file + ":" + part.line(), e));
                return false;
            }
        }
        return true;
    }

    /** Stops the running statement, from any thread. */
    public void cancel() {
        Statement statement = running;
        if (statement != null) {
            try {
                statement.cancel();
            } catch (SQLException e) {
                // It ended in the meantime.
            }
        }
    }

    boolean isDisconnected() throws SQLException {
        return connection.isClosed();
    }

    private void run(String sql) throws SQLException, IOException {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            if (statement.execute(sql)) {
                print(statement.getResultSet());
            } else if (statement.getLargeUpdateCount() > 0 && format == OutputFormat.TABLE) {
                long count = statement.getLargeUpdateCount();
                write(new StringBuilder().append(count).append(count == 1 ? " row changed\n" : " rows changed\n"));
            }
        } finally {
            running = null;
        }
    }

    private void print(ResultSet rows) throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        List<RowPrinter.Heading> headings = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            int type = columns.getColumnType(column);
            headings.add(new RowPrinter.Heading(
                    columns.getColumnLabel(column), NUMBER_TYPES.contains(type), type == Types.BOOLEAN));
        }
        RowPrinter printer = format.printer(headings);
        StringBuilder text = new StringBuilder();
        while (rows.next()) {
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

    private void write(StringBuilder text) throws IOException {
        out.append(text);
        text.setLength(0);
        if (out.checkError()) {
            throw new IOException("Cannot write to standard output");
        }
    }
}
