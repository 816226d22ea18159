package dev.asterism.server.postgres;

import java.nio.ByteBuffer;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.AbstractConnection;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.AbstractConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Takes the sockets of the server's port that speak this protocol. They begin with a zero byte, as neither HTTP nor TLS does. */
public final class PostgresConnections extends AbstractConnectionFactory implements ConnectionFactory.Detecting {
    /** The protocol's name in a TLS handshake. */
    public static final String NAME = "postgresql";

    private final PostgresService service;
    private final @Nullable SslConnectionFactory tls;

    /** With {@code tls}, a client must change to it before it logs in. */
    public PostgresConnections(String name, PostgresService service, @Nullable SslConnectionFactory tls) {
        super(name);
        this.service = service;
        this.tls = tls;
    }

    @Override
    public Detection detect(ByteBuffer first) {
        if (!first.hasRemaining()) {
            return Detection.NEED_MORE_BYTES;
        }
        return first.get(first.position()) == 0 ? Detection.RECOGNIZED : Detection.NOT_RECOGNIZED;
    }

    @Override
    public Connection newConnection(Connector connector, EndPoint socket) {
        return configure(new Served(connector, socket), connector, socket);
    }

    private final class Served extends AbstractConnection implements Connection.UpgradeTo {
        private final Connector connector;
        private ByteBuffer first = ByteBuffer.allocate(0);

        Served(Connector connector, EndPoint socket) {
            super(socket, connector.getExecutor());
            this.connector = connector;
        }

        @Override
        public void onUpgradeTo(ByteBuffer alreadyRead) {
            first = BufferUtil.copy(alreadyRead);
        }

        @Override
        public void onOpen() {
            super.onOpen();
            getExecutor().execute(this::onFillable);
        }

        @Override
        public void onFillable() {
            boolean changesToTls = false;
            try {
                changesToTls = service.serve(new ClientSocket(getEndPoint(), first), tls != null);
            } finally {
                if (changesToTls && tls != null) {
                    getEndPoint().upgrade(tls.newConnection(connector, getEndPoint()));
                } else {
                    close();
                }
            }
        }

        /** The connection's thread has its own limits on waiting, and tells the client why it gives up. */
        @Override
        public boolean onIdleExpired(TimeoutException timeout) {
            return false;
        }
    }
}
