package dev.asterism.jdbc;

import dev.asterism.jdbc.backend.LoadReport;
import dev.asterism.jdbc.backend.LoadRequest;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.connection.SessionConnection;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.LongConsumer;

/** The connection that the driver hands out: JDBC, and Asterism's additions. */
final class ExtendedConnection extends SessionConnection implements AsterismConnection {
    ExtendedConnection(Session session, String url, Map<String, String> properties) throws SQLException {
        super(session, url, properties, ReportedErrors::of);
    }

    @Override
    public Loaded load(String table, Path file, Map<String, String> options, LongConsumer bytesCopied)
            throws SQLException {
        LoadRequest load = LoadRequest.of(table, file.toString(), options, bytesCopied);
        return Files.isRegularFile(file) && Files.isReadable(file)
                ? loaded(session().load(load, file, options()))
                : loaded(load.streaming(file, content -> session().load(load, content, options())));
    }

    @Override
    public Loaded load(
            String table, InputStream content, String name, Map<String, String> options, LongConsumer bytesCopied)
            throws SQLException {
        return loaded(session().load(LoadRequest.of(table, name, options, bytesCopied), content, options()));
    }

    @Override
    public Loaded copyIn(String sql, InputStream content, String name) throws SQLException {
        return loaded(session().copyIn(sql, name, content, options()));
    }

    @Override
    public long copyOut(String sql, OutputStream content) throws SQLException {
        return session().copyOut(sql, content, options());
    }

    private static Loaded loaded(LoadReport report) {
        return new Loaded(report.rows(), report.rejectedRows(), report.created(), report.notices());
    }

    @Override
    public boolean inTransaction() throws SQLException {
        session().checkOpen();
        return session().inTransaction();
    }

    @Override
    public OptionalDouble progress() throws SQLException {
        session().checkOpen();
        return session().progress();
    }

    @Override
    public void cancel() throws SQLException {
        session().checkOpen();
        session().cancel();
    }
}
