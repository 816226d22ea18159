package dev.asterism.server.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.file.FileLoad;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.Cancellation;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.error.ErrorFields;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.Client;
import dev.asterism.server.session.Failures;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session of the console. It answers one request at a time, except those that watch or cancel. */
final class ConsoleClient implements Client {
    private static final String ARRIVED_TWICE = "08007";
    private static final int PREVIEW_ROWS = 5;
    private static final Map<String, String> EXPORTS =
            Map.of("csv", "FORMAT csv, SPREADSHEET", "parquet", "FORMAT parquet");

    private final EngineSession session;
    private final Transfers files;
    private volatile Cancellation running = new Cancellation();
    private long lastNumber;

    ConsoleClient(EngineSession session) {
        this.session = session;
        this.files = new Transfers(session::newSpool);
    }

    /** Adds a failure to a reply, with the fields that the page shows, and returns what it added. */
    static ObjectNode describe(Throwable thrown, ObjectNode target) {
        SQLException failure = Failures.forClient(thrown);
        ObjectNode error =
                target.putObject("error").put("state", failure.getSQLState()).put("message", failure.getMessage());
        String constraint = ErrorFields.of(failure).constraint();
        return constraint.isEmpty() ? error : error.put("constraint", constraint);
    }

    Login login() throws SQLException {
        return session.login();
    }

    ObjectNode answer(JsonNode request) throws SQLException {
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        switch (request.path("action").asText()) {
            case "ping" -> login();
            case "cancel" -> running.cancel();
            case "progress" -> session.progress().ifPresent(share -> reply.put("share", share));
            default -> work(request, reply);
        }
        return reply;
    }

    private synchronized void work(JsonNode request, ObjectNode reply) throws SQLException {
        requireFirstArrival(request.path("number").asLong());
        running = new Cancellation();
        ExecutionOptions options = new ExecutionOptions(true, false, 0, Duration.ZERO, running);
        OwnQueries own = new OwnQueries(session, options);
        String sql = request.path("sql").asText();
        int maxRows = request.path("maxRows").asInt();
        long file = request.path("file").asLong();
        switch (request.path("action").asText()) {
            case "run" -> reply.setAll(new ScriptRun(session, options, maxRows).all(sql));
            case "profile" ->
                reply.setAll(new ScriptRun(session, options, maxRows)
                        .profile(sql, request.path("cursor").asInt()));
            case "plan" -> reply.put("plan", own.plan(sql));
            case "list" -> list(request, own, reply);
            case "export" -> export(sql, request.path("format").asText(), options);
            case "download" ->
                reply.put("data", files.read(request.path("offset").asLong()));
            case "upload" -> upload(file, request);
            case "discard" -> files.discard(file);
            case "preview" -> preview(fileOf(request), options, reply);
            case "load" -> {
                LoadReport report = session.load(fileOf(request), options);
                files.discard(file);
                reply.put("rows", report.rows()).put("rejected", report.rejectedRows());
                report.notices().forEach(reply.putArray("notices")::add);
            }
            case "findStar" ->
                new StarFinder(own, request.path("schema").asText(), texts(request.path("tables")))
                        .find()
                        .ifPresent(star -> reply.putPOJO("star", star));
            default -> throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request has no known action");
        }
    }

    /** A browser sends a request again when its socket breaks. The page numbers those that must not run twice. */
    private void requireFirstArrival(long number) throws SQLException {
        if (number != 0 && number <= lastNumber) {
            throw SqlErrors.of(ARRIVED_TWICE, "The request arrived twice, and was not run again");
        }
        lastNumber = Math.max(number, lastNumber);
    }

    private void list(JsonNode request, OwnQueries own, ObjectNode reply) throws SQLException {
        ArrayNode results = reply.putArray("results");
        for (String name : texts(request.path("listings"))) {
            results.add(own.read(Listing.named(name).sql(texts(request.path("tables")))));
        }
        reply.put("mayLoad", session.mayLoad());
    }

    private void export(String query, String format, ExecutionOptions options) throws SQLException {
        String how = EXPORTS.get(format);
        if (how == null) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request names no known format");
        }
        try {
            // The query may end in a comment, so the bracket goes on a line of its own.
            session.copyOut(
                    "COPY (" + query + "\n) TO STDOUT (" + how + ")",
                    files.newDownload().asStream(),
                    options);
        } catch (SQLException | RuntimeException failure) {
            files.discardDownload();
            throw failure;
        }
    }

    private void upload(long file, JsonNode request) throws SQLException {
        // The engine would refuse the load, but only once the file had filled the disk.
        if (!session.mayLoad()) {
            throw SqlErrors.of(SqlErrors.NOT_ALLOWED, "A user who can write no table may not load files");
        }
        try {
            files.append(
                    file,
                    request.path("offset").asLong(),
                    Base64.getDecoder().decode(request.path("data").asText()));
        } catch (IllegalArgumentException notBase64) {
            throw SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The piece of the file is not in Base64");
        }
    }

    private void preview(FileLoad load, ExecutionOptions options, ObjectNode reply) throws SQLException {
        try (Result rows = session.unlisted(() -> session.preview(load, options))) {
            TextRows.write(rows, PREVIEW_ROWS, TextRows.MAX_CHARACTERS, reply);
            rows.notices().forEach(reply.putArray("notices")::add);
        }
    }

    /** Bad rows that are set aside become the file to fetch, which a spreadsheet is likely to open. */
    private FileLoad fileOf(JsonNode request) throws SQLException {
        Map<String, String> options = new HashMap<>();
        request.path("options")
                .properties()
                .forEach(
                        option -> options.put(option.getKey(), option.getValue().asText()));
        return FileLoad.ofUpload(
                request.path("table").asText(),
                files.upload(request.path("file").asLong()),
                request.path("name").asText(),
                options,
                request.path("setsAside").asBoolean() ? files.newDownload() : null,
                true);
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(text -> texts.add(text.asText()));
        return texts;
    }

    /** A page in the background is given no time to ping. */
    @Override
    public boolean pings() {
        return false;
    }

    @Override
    public void close() throws SQLException {
        try (files) {
            session.close();
        }
    }
}
