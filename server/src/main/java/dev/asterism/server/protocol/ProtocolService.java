package dev.asterism.server.protocol;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.asterism.engine.access.Login;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.jdbc.wire.FailureCodec;
import dev.asterism.jdbc.wire.Wire;
import dev.asterism.server.session.Caller;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.SessionRegistry;
import java.sql.SQLException;
import java.util.UUID;

/** Answers the requests of our driver. Every answer is a {@code Reply}, failures included. */
public final class ProtocolService {

    private static final byte[] DONE = Wire.Reply.getDefaultInstance().toByteArray();

    private final SessionRegistry sessions;
    private final int maxRequestBytes;

    public ProtocolService(SessionRegistry sessions, int maxRequestBytes) {
        this.sessions = sessions;
        this.maxRequestBytes = maxRequestBytes;
    }

    public byte[] answer(Caller caller, Endpoint endpoint, byte[] body) {
        try {
            return switch (endpoint) {
                case OPEN -> open(caller, Wire.OpenRequest.parseFrom(body));
                case CALL -> call(caller, Wire.CallRequest.parseFrom(body));
                case CANCEL -> cancel(caller, Wire.SessionRequest.parseFrom(body));
                case PING ->
                    sessions.serve(
                            caller,
                            DriverClient.class,
                            Wire.SessionRequest.parseFrom(body).getSession(),
                            DriverClient::ping);
                case CLOSE -> {
                    sessions.close(
                            caller,
                            DriverClient.class,
                            Wire.SessionRequest.parseFrom(body).getSession());
                    yield DONE;
                }
            };
        } catch (InvalidProtocolBufferException e) {
            return failure(SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request is not a message of the protocol"));
        } catch (SQLException | RuntimeException | VirtualMachineError e) {
            return failure(e);
        }
    }

    private byte[] open(Caller caller, Wire.OpenRequest request) throws SQLException {
        // Drawn from a secure source: without logins, the id is all that ties a request to its session.
        String id = UUID.randomUUID().toString();
        Login login = caller.check().logIn(id, request.getSettingsMap());
        sessions.open(caller, login, id, request.getSettingsMap(), DriverClient::new);
        Wire.Opened.Builder opened = Wire.Opened.newBuilder()
                .setSession(id)
                .setPingIntervalMillis(sessions.pingInterval().toMillis())
                .setMaxRequestBytes(maxRequestBytes)
                .setTakesPreparation(true);
        return Wire.Reply.newBuilder().setOpened(opened).build().toByteArray();
    }

    private byte[] call(Caller caller, Wire.CallRequest request) throws SQLException {
        return sessions.serve(caller, DriverClient.class, request.getSession(), client -> client.call(request));
    }

    private byte[] cancel(Caller caller, Wire.SessionRequest request) throws SQLException {
        return sessions.serve(caller, DriverClient.class, request.getSession(), client -> {
            client.cancel(request.getExecution());
            return DONE;
        });
    }

    static byte[] failure(Throwable failure) {
        return Wire.Reply.newBuilder()
                .setFailure(FailureCodec.encode(Failures.forClient(failure)))
                .build()
                .toByteArray();
    }
}
