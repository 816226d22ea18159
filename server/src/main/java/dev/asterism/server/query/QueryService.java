package dev.asterism.server.query;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.result.ColumnsMetaData;
import dev.asterism.jdbc.text.SqlScript;
import dev.asterism.jdbc.value.Cells;
import dev.asterism.server.output.Heading;
import dev.asterism.server.output.OutputFormat;
import dev.asterism.server.output.RowPrinter;
import dev.asterism.server.session.Caller;
import dev.asterism.server.session.Client;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.SessionRegistry;
import dev.asterism.text.ValueText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Runs a request's statements as one transaction, in a session of their own, and streams what the last one gives. */
public final class QueryService {
    public static final String PATH = "/query";
    public static final String SQL_TYPE = "application/sql";
    public static final String CSV_TYPE = "text/csv";

    private static final String JSON_TYPE = "application/json";
    private static final int CHUNK_CHARACTERS = 32 << 10;

    /** The response to one request. */
    public interface Output {
        /** Comes once, before any text. */
        void begin(int status, String contentType);

        void write(String text, boolean last) throws IOException;
    }

    private record QueryClient(EngineSession session) implements Client {
        @Override
        public boolean pings() {
            return false;
        }

        @Override
        public void close() throws SQLException {
            session.close();
        }
    }

    private final SessionRegistry sessions;

    public QueryService(SessionRegistry sessions) {
        this.sessions = sessions;
    }

    /** A failure after the first rows were sent is thrown, so that the response breaks off and cannot pass for a whole one. */
    public void answer(Caller caller, byte[] body, boolean bodyIsSql, boolean wantsCsv, Output output)
            throws IOException {
        Printing printing = new Printing(output, wantsCsv);
        String id = UUID.randomUUID().toString();
        try {
            QueryRequest request = bodyIsSql ? QueryRequest.ofSql(body) : QueryRequest.ofJson(body);
            Map<String, String> settings = Map.of("application_name", "http");
            sessions.open(caller, caller.check().logIn(id, Map.of()), id, settings, QueryClient::new);
            try {
                sessions.serve(caller, QueryClient.class, id, client -> printing.answer(client.session(), request));
            } finally {
                sessions.close(caller, QueryClient.class, id);
            }
            printing.send(true);
        } catch (UncheckedIOException gone) {
            throw new IOException(gone);
        } catch (SQLException | RuntimeException | VirtualMachineError e) {
            SQLException failure = Failures.forClient(e);
            if (printing.began) {
                throw new IOException(failure.getMessage(), failure);
            }
            output.begin(statusOf(failure.getSQLState()), JSON_TYPE);
            output.write(describe(failure) + "\n", true);
        }
    }

    private static Result run(Session session, QueryRequest request) throws SQLException {
        List<SqlScript.Part> parts = SqlScript.split(request.sql());
        if (parts.isEmpty() || (parts.size() > 1 && !request.parameters().isEmpty())) {
            throw SqlErrors.invalidArgument("A request needs a statement, and with parameters it has only one");
        }
        Result result = null;
        boolean begun = false;
        for (SqlScript.Part part : parts) {
            if (result != null) {
                readToEnd(result);
            }
            // A lone statement commits by itself, and so is run again after a conflict.
            ExecutionOptions options =
                    new ExecutionOptions(parts.size() == 1, false, 0, Duration.ZERO, new Cancellation());
            result = session.execute(part.sql(), request.parameters(), options);
            begun = (begun || result.kind() == StatementKind.BEGIN) && session.inTransaction();
        }
        if (begun) {
            throw SqlErrors.of(
                    SqlErrors.IN_TRANSACTION, "The request has a BEGIN without its COMMIT, and was rolled back");
        }
        return Objects.requireNonNull(result);
    }

    private static void readToEnd(Result result) throws SQLException {
        while (result.next() != null) {
            // A later row may fail, or draw a number.
        }
        result.close();
    }

    private static int statusOf(String state) {
        if (state.equals(SqlErrors.NOT_ALLOWED) || state.startsWith("28")) {
            return 403;
        } else if (state.startsWith("40")) {
            return 409;
        } else if (state.equals("53000") || state.equals(SqlErrors.TOO_MANY_CONNECTIONS)) {
            return 429;
        }
        return state.matches("(53|58|XX).*|08003") ? 500 : 400;
    }

    private static ObjectNode describe(SQLException failure) {
        ErrorFields fields = ErrorFields.of(failure);
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        ObjectNode error =
                reply.putObject("error").put("state", failure.getSQLState()).put("message", failure.getMessage());
        if (!fields.detail().isEmpty()) {
            error.put("detail", fields.detail());
        }
        if (!fields.constraint().isEmpty()) {
            error.put("constraint", fields.constraint());
        }
        return reply;
    }

    /** Gathers the text of an answer, and sends it in pieces. */
    private static final class Printing {
        private final Output output;
        private final boolean csv;
        private final StringBuilder text = new StringBuilder();
        private boolean began;

        Printing(Output output, boolean csv) {
            this.output = output;
            this.csv = csv;
        }

        /** The commit comes last, so a row that fails undoes the request. Returns the number of rows changed. */
        long answer(Session session, QueryRequest request) throws SQLException {
            try (Result result = run(session, request)) {
                print(result);
                if (session.inTransaction()) {
                    session.execute("COMMIT", List.of(), ExecutionOptions.defaults())
                            .close();
                }
                return result.updateCount();
            } catch (IOException gone) {
                throw new UncheckedIOException(gone);
            }
        }

        private void print(Result result) throws SQLException, IOException {
            List<ResultColumn> columns = result.columns();
            if (columns.isEmpty()) {
                String kind = result.kind().name().replace('_', ' ');
                text.append((csv ? "kind,count\n%s,%s\n" : "{\"kind\": \"%s\", \"count\": %s}\n")
                        .formatted(kind, result.updateCount()));
                return;
            }
            RowPrinter printer =
                    (csv ? OutputFormat.CSV : OutputFormat.JSON).printer(Heading.of(new ColumnsMetaData(columns)));
            for (Frame frame = result.next(); frame != null; frame = result.next()) {
                for (int row = 0; row < frame.rowCount(); row++) {
                    printer.row(texts(result, frame, row), text);
                    if (text.length() >= CHUNK_CHARACTERS) {
                        send(false);
                    }
                }
            }
            printer.end(text);
        }

        private static List<@Nullable String> texts(Result result, Frame frame, int row) {
            List<@Nullable String> texts = new ArrayList<>(frame.columns().size());
            for (FrameColumn column : frame.columns()) {
                ColumnType type = result.columns().get(texts.size()).type();
                texts.add(column.isNull(row) ? null : ValueText.of(Cells.read(type, column, row), result.timeZone()));
            }
            return texts;
        }

        void send(boolean last) throws IOException {
            if (!began) {
                output.begin(200, csv ? CSV_TYPE + ";charset=utf-8" : JSON_TYPE);
                began = true;
            }
            output.write(text.toString(), last);
            text.setLength(0);
        }
    }
}
