package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.jdbc.wire.ParameterCodec;
import dev.asterism.jdbc.wire.ShapeCodec;
import dev.asterism.jdbc.wire.Wire;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session on a server. Its calls are numbered, so the server runs each once however often it arrives. */
public final class RemoteSession implements Session {
    private static final Duration OPEN_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration CONTROL_TIMEOUT = Duration.ofSeconds(5);
    private static final int PINGS_PER_IDLE_TIMEOUT = 4;

    private final HttpChannel channel;
    private final Wire.Opened opened;
    private final Wire.SessionRequest self;
    private final Heartbeat heartbeat;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Duration networkTimeout = Duration.ZERO;
    private long lastNumber;

    private RemoteSession(HttpChannel channel, Wire.Opened opened) {
        this.channel = channel;
        this.opened = opened;
        this.self =
                Wire.SessionRequest.newBuilder().setSession(opened.getSession()).build();
        this.heartbeat = new Heartbeat(
                this, Duration.ofMillis(Math.max(1, opened.getIdleTimeoutMillis() / PINGS_PER_IDLE_TIMEOUT)));
    }

    /** Opens a session with settings. A zero timeout means a default one. */
    public static Session open(String host, int port, Map<String, String> settings, Duration timeout)
            throws SQLException {
        HttpChannel channel = new HttpChannel(host, port);
        try {
            Wire.OpenRequest request =
                    Wire.OpenRequest.newBuilder().putAllSettings(settings).build();
            return new RemoteSession(
                    channel,
                    channel.post(Endpoint.OPEN, request, timeout.isZero() ? OPEN_TIMEOUT : timeout)
                            .getOpened());
        } catch (SQLException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public Description describe(String sql) throws SQLException {
        return ShapeCodec.decode(call(nextCall().setDescribe(sql)).getShape());
    }

    @Override
    public Result execute(String sql, List<@Nullable Object> parameters, ExecutionOptions options) throws SQLException {
        Wire.CallRequest.Builder request = nextCall().setExecute(execution(sql, List.of(parameters), options));
        long number = request.getNumber();
        AtomicBoolean live = cancelWhileLive(number, options);
        try {
            return new RemoteResult(this, number, call(request), live);
        } catch (SQLException e) {
            live.set(false);
            throw e;
        }
    }

    @Override
    public long[] executeBatch(String sql, List<List<@Nullable Object>> parameterRows, ExecutionOptions options)
            throws SQLException {
        Wire.CallRequest.Builder request = nextCall().setBatch(execution(sql, parameterRows, options));
        AtomicBoolean live = cancelWhileLive(request.getNumber(), options);
        try {
            return call(request).getUpdateCountsList().stream()
                    .mapToLong(Long::longValue)
                    .toArray();
        } finally {
            live.set(false);
        }
    }

    Wire.Rows fetch(long execution) throws SQLException {
        return call(nextCall().setFetch(execution)).getRows();
    }

    void release(long execution) throws SQLException {
        call(nextCall().setRelease(execution));
    }

    private static Wire.Execution execution(String sql, List<List<@Nullable Object>> rows, ExecutionOptions options) {
        return Wire.Execution.newBuilder()
                .setSql(sql)
                .addAllParameters(ParameterCodec.encode(rows))
                .setRowCount(rows.size())
                .setAutoCommit(options.autoCommit())
                .setReadOnly(options.readOnly())
                .setMaxRows(options.maxRows())
                .setTimeoutMillis(options.timeout().toMillis())
                .build();
    }

    /** Passes a cancel on to the server for as long as the returned flag stays set. */
    private AtomicBoolean cancelWhileLive(long execution, ExecutionOptions options) {
        AtomicBoolean live = new AtomicBoolean(true);
        options.cancellation().onCancel(() -> {
            if (live.get()) {
                control(
                        Endpoint.CANCEL,
                        self.toBuilder().setExecution(execution).build(),
                        CONTROL_TIMEOUT);
            }
        });
        return live;
    }

    private Wire.CallRequest.Builder nextCall() {
        return Wire.CallRequest.newBuilder().setSession(opened.getSession()).setNumber(++lastNumber);
    }

    private Wire.Reply call(Wire.CallRequest.Builder builder) throws SQLException {
        Wire.CallRequest request = builder.build();
        if (request.getSerializedSize() > opened.getMaxRequestBytes()) {
            throw SqlErrors.of(
                    SqlErrors.LIMIT_EXCEEDED,
                    "The request has " + request.getSerializedSize() + " bytes, and the server takes at most "
                            + opened.getMaxRequestBytes() + "; send smaller batches");
        }
        return channel.post(Endpoint.CALL, request, networkTimeout);
    }

    /** Tells whether the server took the request. If it is out of reach, the next call will say so. */
    private boolean control(Endpoint endpoint, Wire.SessionRequest request, Duration timeout) {
        try {
            channel.post(endpoint, request, timeout);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    @Override
    public boolean isValid(Duration timeout) {
        return !closed.get() && control(Endpoint.PING, self, timeout);
    }

    @Override
    public void setNetworkTimeout(Duration timeout) {
        networkTimeout = timeout;
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            heartbeat.stop();
            Duration limit = networkTimeout;
            control(
                    Endpoint.CLOSE,
                    self,
                    limit.isZero() || limit.compareTo(CONTROL_TIMEOUT) > 0 ? CONTROL_TIMEOUT : limit);
            channel.close();
        }
    }
}
