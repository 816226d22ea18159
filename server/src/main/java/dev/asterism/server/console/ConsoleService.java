package dev.asterism.server.console;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.activity.Activity;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.server.session.Caller;
import dev.asterism.server.session.SessionRegistry;
import java.io.IOException;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Map;
import java.util.UUID;

/** Answers the console's requests, which are JSON objects with an {@code action}. They are no public protocol. */
public final class ConsoleService {
    public static final String PATH = "/console/api";
    public static final String CONTENT_TYPE = "application/json;charset=utf-8";

    /** Apart, because Jackson takes a while to load and most servers never need it. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();

        private Json() {}
    }

    private final SessionRegistry sessions;
    private final Activity activity;

    public ConsoleService(SessionRegistry sessions, Activity activity) {
        this.sessions = sessions;
        this.activity = activity;
    }

    public byte[] answer(Caller caller, byte[] body) throws IOException {
        ObjectNode reply = JsonNodeFactory.instance.objectNode();
        try {
            perform(caller, Json.MAPPER.readTree(body), reply);
        } catch (JacksonException e) {
            ConsoleClient.describe(SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request is not JSON"), reply);
        } catch (SQLException | RuntimeException | VirtualMachineError e) {
            ConsoleClient.describe(e, reply.removeAll());
        }
        return Json.MAPPER.writeValueAsBytes(reply);
    }

    private void perform(Caller caller, JsonNode request, ObjectNode reply) throws SQLException {
        String id = request.path("session").asText();
        switch (request.path("action").asText()) {
            case "open" -> open(caller, request.path("timeZone").asText("UTC"), reply);
            case "activity" ->
                ActivityReport.write(
                        activity, sessions.serve(caller, ConsoleClient.class, id, ConsoleClient::login), reply);
            case "close" -> sessions.close(caller, ConsoleClient.class, id);
            default ->
                reply.setAll(sessions.<ConsoleClient, ObjectNode>serve(
                        caller, ConsoleClient.class, id, client -> client.answer(request)));
        }
    }

    private void open(Caller caller, String timeZone, ObjectNode reply) throws SQLException {
        String id = UUID.randomUUID().toString();
        Login login = caller.check().logIn(id, Map.of());
        String zone = ZoneId.getAvailableZoneIds().contains(timeZone) ? timeZone : "UTC";
        sessions.open(caller, login, id, Map.of("application_name", "console", "time_zone", zone), ConsoleClient::new);
        reply.put("session", id)
                .put("user", login.user())
                .put("role", login.role().label())
                .put("version", Product.VERSION);
    }
}
