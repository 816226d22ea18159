package dev.asterism.compat.privilege;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.asterism.compat.server.PostQuery;
import dev.asterism.jdbc.backend.BatchAnswer;
import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.backend.StatementKind;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.value.ElementColumn;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** Lets tests that are written for JDBC run through {@code POST /query}. Each statement is one request, and every value is text. */
record PostQuerySession(PostQuery client) implements Session {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    @Override
    public Prepared prepare(Preparation preparation) {
        return new Prepared() {
            @Override
            public Preparation preparation() {
                return preparation;
            }

            @Override
            public Description describe() throws SQLException {
                throw SqlErrors.unsupported("describing");
            }

            @Override
            public Result execute(List<Object> parameters, ExecutionOptions options) throws SQLException {
                try {
                    String request =
                            JSON.writeValueAsString(Map.of("sql", preparation.sql(), "parameters", parameters));
                    return resultOf(JSON.readTree(
                            client.send("application/json", request).body()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public BatchAnswer executeBatch(List<List<Object>> rows, ExecutionOptions options) throws SQLException {
                throw SqlErrors.unsupported("a batch");
            }
        };
    }

    /** A failure's message is the whole reply, so that a test sees every field. */
    private static Result resultOf(JsonNode reply) throws SQLException {
        if (reply.has("error")) {
            throw SqlErrors.of(reply.at("/error/state").asText(), reply.toString());
        }
        List<ResultColumn> columns = new ArrayList<>();
        List<FrameColumn> values = new ArrayList<>();
        ColumnType text = new ColumnType(SqlType.VARCHAR, 0, 0);
        reply.path(0).fieldNames().forEachRemaining(label -> {
            List<String> texts = new ArrayList<>();
            reply.forEach(row -> texts.add(row.get(label).asText(null)));
            columns.add(new ResultColumn(label, text));
            values.add(new ElementColumn(text, texts));
        });
        if (reply.isArray() && reply.isEmpty()) {
            columns.add(new ResultColumn("unknown", text));
        }
        List<Frame> frames = new ArrayList<>(values.isEmpty() ? List.of() : List.of(new Frame(reply.size(), values)));
        return new Reply(StatementKind.UNKNOWN, columns, reply.path("count").asLong(-1), ZoneOffset.UTC, frames);
    }

    private record Reply(
            StatementKind kind, List<ResultColumn> columns, long updateCount, ZoneId timeZone, List<Frame> frames)
            implements Result {
        @Override
        public Frame next() {
            return frames.isEmpty() ? null : frames.remove(0);
        }

        @Override
        public boolean isExhausted() {
            return frames.isEmpty();
        }

        @Override
        public void close() {}
    }

    @Override
    public LoadReport load(LoadRequest load, Path file, ExecutionOptions options) throws SQLException {
        throw SqlErrors.unsupported("a load");
    }

    @Override
    public LoadReport load(LoadRequest load, InputStream content, ExecutionOptions options) throws SQLException {
        throw SqlErrors.unsupported("a load");
    }

    @Override
    public LoadReport copyIn(String sql, String name, InputStream content, ExecutionOptions options)
            throws SQLException {
        throw SqlErrors.unsupported("a load");
    }

    @Override
    public long copyOut(String sql, OutputStream content, ExecutionOptions options) throws SQLException {
        throw SqlErrors.unsupported("an export");
    }

    @Override
    public OptionalDouble progress() {
        return OptionalDouble.empty();
    }

    @Override
    public boolean inTransaction() {
        return false;
    }

    @Override
    public boolean isValid(Duration timeout) {
        return true;
    }

    @Override
    public void close() {}
}
