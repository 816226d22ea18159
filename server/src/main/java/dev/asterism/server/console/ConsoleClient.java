package dev.asterism.server.console;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.connection.SessionStatement;
import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.text.SqlScript;
import dev.asterism.server.session.Client;
import dev.asterism.server.session.Failures;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A session of the console. Every value travels as text, so that the browser rounds none. */
final class ConsoleClient implements Client {
    /** For the values of one reply together. */
    private static final int MAX_CHARACTERS = 4 << 20;
    /** What a value costs beside its characters. */
    private static final int VALUE_OVERHEAD = 16;

    private static final int LONGEST_VALUE = 10_000;
    private static final String ARRIVED_TWICE = "08007";

    private final Connection connection;
    private final EngineSession session;

    private volatile @Nullable Statement running;
    private volatile boolean cancelled;
    private long charactersLeft;
    private long lastNumber;

    ConsoleClient(Connection connection, EngineSession session) {
        this.connection = connection;
        this.session = session;
    }

    /** Adds a failure to a reply, with the fields that the page shows. */
    static void describe(SQLException failure, ObjectNode target) {
        ErrorFields fields = ErrorFields.of(failure);
        ObjectNode error =
                target.putObject("error").put("state", failure.getSQLState()).put("message", failure.getMessage());
        if (fields.line() > 0) {
            error.put("line", fields.line()).put("column", fields.offset());
        }
        if (!fields.constraint().isEmpty()) {
            error.put("constraint", fields.constraint());
        }
    }

    Login login() throws SQLException {
        return session.login();
    }

    /**
     * Runs a script's statements until one fails, and gives the start of each one's rows.
     *
     * @param number counts the page's scripts upward, since a browser sends a request again when its socket breaks; 0
     *     for a script that may run twice
     */
    synchronized ObjectNode run(long number, String script, int maxRows) throws SQLException {
        if (number != 0 && number <= lastNumber) {
            throw SqlErrors.of(ARRIVED_TWICE, "The request arrived twice, and was not run again");
        }
        lastNumber = Math.max(number, lastNumber);
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        ArrayNode results = reply.putArray("results");
        cancelled = false;
        charactersLeft = MAX_CHARACTERS;
        for (SqlScript.Part part : SqlScript.split(script)) {
            ObjectNode result = results.addObject().put("line", part.line());
            long began = System.nanoTime();
            try {
                execute(part.sql(), maxRows, result);
            } catch (SQLException e) {
                describe(Failures.forClient(e), result.retain("line"));
                break;
            } finally {
                running = null;
                result.put("ms", (System.nanoTime() - began) / 1e6);
            }
        }
        return reply.put("inTransaction", session.inTransaction());
    }

    /** Stops the running statement and the rest of its script. Returns whether one was running. */
    boolean cancel() throws SQLException {
        cancelled = true;
        Statement statement = running;
        if (statement != null) {
            statement.cancel();
        }
        return statement != null;
    }

    private void execute(String sql, int maxRows, ObjectNode result) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            running = statement;
            if (cancelled) {
                throw SqlErrors.of(SqlErrors.CANCELLED, "the statement was cancelled");
            }
            boolean hasRows = statement.execute(sql);
            StatementKind kind = statement.unwrap(SessionStatement.class).lastKind();
            result.put("kind", kind.name());
            if (hasRows) {
                writeRows(statement.getResultSet(), kind, maxRows, result);
            } else {
                result.put("count", statement.getLargeUpdateCount());
            }
            ArrayNode notices = result.putArray("notices");
            for (SQLWarning notice = statement.getWarnings(); notice != null; notice = notice.getNextWarning()) {
                notices.add(notice.getMessage());
            }
        }
    }

    private void writeRows(ResultSet rows, StatementKind kind, int maxRows, ObjectNode result) throws SQLException {
        ResultSetMetaData shape = rows.getMetaData();
        ArrayNode columns = result.putArray("columns");
        for (int column = 1; column <= shape.getColumnCount(); column++) {
            columns.addObject()
                    .put("name", shape.getColumnLabel(column))
                    .put("type", shape.getColumnTypeName(column))
                    .put("numeric", shape.isSigned(column));
        }
        // The page cannot draw a plan of which it has only the start.
        int longest = kind == StatementKind.EXPLAIN ? MAX_CHARACTERS : LONGEST_VALUE;
        ArrayNode written = result.putArray("rows");
        boolean more = rows.next();
        for (; more && written.size() < maxRows && charactersLeft > 0; more = rows.next()) {
            ArrayNode row = written.addArray();
            for (int column = 1; column <= columns.size(); column++) {
                String value = shortened(rows.getString(column), longest);
                charactersLeft -= VALUE_OVERHEAD + (value == null ? 0 : value.length());
                row.add(value);
            }
        }
        result.put("more", more);
    }

    private static @Nullable String shortened(@Nullable String value, int longest) {
        if (value == null || value.length() <= longest) {
            return value;
        }
        int end = Character.isHighSurrogate(value.charAt(longest - 1)) ? longest - 1 : longest;
        return value.substring(0, end) + "… (cut short)";
    }

    /** A page in the background is given no time to ping. */
    @Override
    public boolean pings() {
        return false;
    }

    @Override
    public void close() throws SQLException {
        session.close();
    }
}
