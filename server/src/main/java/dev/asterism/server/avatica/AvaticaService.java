package dev.asterism.server.avatica;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.session.Caller;
import dev.asterism.server.session.Failures;
import dev.asterism.server.session.SessionRegistry;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.AvaticaSeverity;
import org.apache.calcite.avatica.metrics.noop.NoopMetricsSystem;
import org.apache.calcite.avatica.proto.Common;
import org.apache.calcite.avatica.proto.Requests;
import org.apache.calcite.avatica.remote.Handler.HandlerResponse;
import org.apache.calcite.avatica.remote.JsonHandler;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.ProtobufHandler;
import org.apache.calcite.avatica.remote.ProtobufTranslation;
import org.apache.calcite.avatica.remote.ProtobufTranslationImpl;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.Service.ErrorResponse;
import org.apache.calcite.avatica.remote.Service.RpcMetadataResponse;

/**
 * Answers Avatica's requests through its own service and handlers. Failures are built here, since Avatica's would carry
 * stack traces and lose their SQLSTATE. They go as HTTP 500, the only error whose body the client reads.
 */
public final class AvaticaService {
    /** An HTTP response. */
    public record Answer(int status, String contentType, ByteBuffer body) {}

    private static final int OK = 200;
    private static final int FAILED = 500;
    private static final byte[] MESSAGE_NAME_START = "org.apache.calcite.avatica.".getBytes(StandardCharsets.US_ASCII);

    private final ProtobufTranslation translation = new ProtobufTranslationImpl();
    private final RpcMetadataResponse metadata;
    private final SessionRegistry sessions;

    public AvaticaService(SessionRegistry sessions, String address) {
        metadata = new RpcMetadataResponse(address);
        this.sessions = sessions;
    }

    private Service service(Caller caller, byte[] request) {
        LocalService service = new LocalService(new SessionMeta(sessions, caller, request));
        service.setRpcMetadata(metadata);
        return service;
    }

    private ProtobufHandler protobuf(Service service) {
        return new ProtobufHandler(service, translation, NoopMetricsSystem.getInstance()) {
            @Override
            public HandlerResponse<byte[]> convertToErrorResponse(Exception failure) {
                throw passOn(failure);
            }
        };
    }

    private JsonHandler json(Service service) {
        return new JsonHandler(service, NoopMetricsSystem.getInstance()) {
            @Override
            public HandlerResponse<String> convertToErrorResponse(Exception failure) {
                throw passOn(failure);
            }
        };
    }

    /** Our {@code Meta} throws only {@link ClientFailure}, so anything else comes of a request that makes no sense. */
    private static ClientFailure passOn(Exception failure) {
        return failure instanceof ClientFailure ours ? ours : new ClientFailure(malformed(failure));
    }

    private static SQLException malformed(Exception cause) {
        return SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request is not a valid Avatica message", cause);
    }

    public Answer answer(Caller caller, byte[] request) throws IOException {
        // The stock client gives both forms one content type. A Protobuf message starts with a tag, a length and its
        // name.
        int nameEnd = 2 + MESSAGE_NAME_START.length;
        boolean binary = request.length > nameEnd
                && request[0] == '\n'
                && Arrays.equals(request, 2, nameEnd, MESSAGE_NAME_START, 0, MESSAGE_NAME_START.length);
        Throwable failure;
        try {
            return binary
                    ? binary(
                            OK,
                            protobuf(service(caller, request))
                                    .apply(withoutProtobufSignature(request))
                                    .getResponse())
                    : text(
                            OK,
                            json(service(caller, request))
                                    .apply(withoutJsonSignature(request))
                                    .getResponse());
        } catch (ClientFailure e) {
            failure = Objects.requireNonNull(e.getCause());
        } catch (IOException e) {
            failure = malformed(e);
        } catch (RuntimeException | VirtualMachineError | AssertionError e) {
            failure = e;
        }
        SQLException error = Failures.forClient(failure);
        // Error code 1 would have the client reconnect by itself, and lose its transaction without a word.
        ErrorResponse response = new ErrorResponse(
                List.of(),
                error.getMessage(),
                ErrorResponse.UNKNOWN_ERROR_CODE,
                error.getSQLState(),
                AvaticaSeverity.ERROR,
                metadata);
        return binary
                ? binary(FAILED, translation.serializeResponse(response))
                : text(FAILED, JsonService.MAPPER.writeValueAsString(response));
    }

    private static Answer binary(int status, byte[] body) {
        return new Answer(status, "application/octet-stream", ByteBuffer.wrap(body));
    }

    private static Answer text(int status, String body) {
        return new Answer(
                status, "application/json;charset=utf-8", ByteBuffer.wrap(body.getBytes(StandardCharsets.UTF_8)));
    }

    /** A signature can name a class, which Avatica would load and initialize. The server has no use for the client's. */
    private static byte[] withoutProtobufSignature(byte[] request) throws IOException {
        Common.WireMessage envelope = Common.WireMessage.parseFrom(request);
        if (!envelope.getName().equals(Requests.ExecuteRequest.class.getName())) {
            return request;
        }
        Requests.ExecuteRequest.Builder execute =
                Requests.ExecuteRequest.parseFrom(envelope.getWrappedMessage()).toBuilder();
        execute.getStatementHandleBuilder().clearSignature();
        return envelope.toBuilder()
                .setWrappedMessage(execute.build().toByteString())
                .build()
                .toByteArray();
    }

    private static String withoutJsonSignature(byte[] request) throws IOException {
        StringWriter stripped = new StringWriter();
        try (JsonParser in = JsonService.MAPPER.createParser(request);
                JsonGenerator out = JsonService.MAPPER.createGenerator(stripped)) {
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                if (token == JsonToken.FIELD_NAME && in.currentName().equals("signature")) {
                    in.nextToken();
                    in.skipChildren();
                } else if (token.isNumeric()) {
                    out.writeNumber(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        }
        return stripped.toString();
    }
}
