package dev.asterism.jdbc.remote;

import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.url.ConnectionOptions;
import dev.asterism.jdbc.url.DatabaseUrl;
import dev.asterism.jdbc.wire.Endpoint;
import dev.asterism.jdbc.wire.FailureCodec;
import dev.asterism.jdbc.wire.ParameterCodec;
import dev.asterism.jdbc.wire.RecentShapes;
import dev.asterism.jdbc.wire.Wire;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A session on a server. Its calls are numbered, so the server runs each once however often it arrives. */
public final class RemoteSession implements Session {
    private static final Duration OPEN_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration CONTROL_TIMEOUT = Duration.ofSeconds(5);

    private final HttpChannel channel;
    private final Wire.Opened opened;
    private final Wire.SessionRequest self;
    private final Heartbeat heartbeat;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final RecentShapes shapes = new RecentShapes();
    private volatile Duration networkTimeout = Duration.ZERO;
    /** Set once a call has gone unanswered: nothing may follow a statement whose outcome is unknown. */
    private volatile boolean lost;

    private long lastNumber;
    private boolean inTransaction;

    private RemoteSession(HttpChannel channel, Wire.Opened opened) {
        this.channel = channel;
        this.opened = opened;
        this.self =
                Wire.SessionRequest.newBuilder().setSession(opened.getSession()).build();
        this.heartbeat = new Heartbeat(this, Duration.ofMillis(Math.max(1, opened.getPingIntervalMillis())));
    }

    /** Opens a session. A zero timeout means a default one. */
    public static Session open(DatabaseUrl.Server server, ConnectionOptions options, Duration timeout)
            throws SQLException {
        HttpChannel channel = new HttpChannel(server, options);
        try {
            Wire.OpenRequest request = Wire.OpenRequest.newBuilder()
                    .putAllSettings(options.settings())
                    .build();
            Wire.Reply reply = channel.open(request, timeout.isZero() ? OPEN_TIMEOUT : timeout);
            return new RemoteSession(channel, succeeded(reply).getOpened());
        } catch (SQLException e) {
            channel.close();
            throw e;
        }
    }

    private static Wire.Reply succeeded(Wire.Reply reply) throws SQLException {
        if (reply.hasFailure()) {
            throw FailureCodec.decode(reply.getFailure());
        }
        return reply;
    }

    @Override
    public Prepared prepare(Preparation preparation) {
        return new RemotePrepared(this, preparation);
    }

    RemoteResult callForRows(Wire.CallRequest.Builder request, ExecutionOptions options) throws SQLException {
        long number = request.getNumber();
        AtomicBoolean live = cancelWhileLive(number, options);
        try {
            Wire.Reply reply = call(request);
            return new RemoteResult(this, number, shapes.receive(reply), reply, live, request.getFetchSize());
        } catch (SQLException e) {
            live.set(false);
            throw e;
        }
    }

    boolean takesPreparation() {
        return opened.getTakesPreparation();
    }

    int maxRequestBytes() {
        return opened.getMaxRequestBytes();
    }

    @Override
    public LoadReport load(LoadRequest load, Path file, ExecutionOptions options) throws SQLException {
        return load.streaming(file, content -> load(load, content, options));
    }

    @Override
    public LoadReport load(LoadRequest load, InputStream content, ExecutionOptions options) throws SQLException {
        return new RemoteLoad(this, options).load(load, content);
    }

    @Override
    public LoadReport copyIn(String sql, String name, InputStream content, ExecutionOptions options)
            throws SQLException {
        return new RemoteLoad(this, options).copyIn(sql, name, content);
    }

    @Override
    public long copyOut(String sql, OutputStream content, ExecutionOptions options) throws SQLException {
        return new RemoteLoad(this, options).copyOut(sql, content);
    }

    Wire.Rows fetch(long execution, int fetchSize) throws SQLException {
        return call(nextCall().setFetch(execution).setFetchSize(fetchSize)).getRows();
    }

    void release(long execution) throws SQLException {
        call(nextCall().setRelease(execution));
    }

    static Wire.Execution execution(String sql, List<List<@Nullable Object>> rows, ExecutionOptions options)
            throws SQLException {
        return Wire.Execution.newBuilder()
                .setSql(ParameterCodec.requireUnicode(sql))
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

    Wire.CallRequest.Builder nextCall() {
        return Wire.CallRequest.newBuilder().setSession(opened.getSession()).setNumber(++lastNumber);
    }

    Wire.Reply cancellableCall(Wire.CallRequest.Builder request, ExecutionOptions options) throws SQLException {
        AtomicBoolean live = cancelWhileLive(request.getNumber(), options);
        try {
            return call(request);
        } finally {
            live.set(false);
        }
    }

    Wire.Reply call(Wire.CallRequest.Builder builder) throws SQLException {
        if (lost) {
            throw SqlErrors.of(SqlErrors.CONNECTION_CLOSED, "The connection was lost");
        }
        Wire.CallRequest request = builder.build();
        if (request.getSerializedSize() > opened.getMaxRequestBytes()) {
            throw SqlErrors.of(
                    SqlErrors.LIMIT_EXCEEDED,
                    "The request has " + request.getSerializedSize() + " bytes, and the server takes at most "
                            + opened.getMaxRequestBytes());
        }
        Wire.Reply reply;
        try {
            reply = channel.post(Endpoint.CALL, request, networkTimeout);
        } catch (SQLException | RuntimeException | OutOfMemoryError e) {
            lost = true;
            throw e;
        }
        if (reply.hasInTransaction()) {
            inTransaction = reply.getInTransaction();
        }
        return succeeded(reply);
    }

    /** The reply, if the server took the request. If it is out of reach, the next call will say so. */
    private Optional<Wire.Reply> control(Endpoint endpoint, Wire.SessionRequest request, Duration timeout) {
        try {
            return Optional.of(succeeded(channel.post(endpoint, request, timeout)));
        } catch (SQLException e) {
            return Optional.empty();
        }
    }

    @Override
    public OptionalDouble progress() {
        return control(Endpoint.PING, self, CONTROL_TIMEOUT)
                .filter(Wire.Reply::hasProgress)
                .map(reply -> OptionalDouble.of(reply.getProgress()))
                .orElse(OptionalDouble.empty());
    }

    @Override
    public boolean inTransaction() {
        return inTransaction;
    }

    @Override
    public boolean isValid(Duration timeout) {
        return !closed.get() && !lost && control(Endpoint.PING, self, timeout).isPresent();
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
