package dev.asterism.engine.attach;

import dev.asterism.storage.catalog.AttachmentDefinition;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.io.PrintWriter;
import java.sql.*;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.*;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Makes the connections of a pool, which so never learns a URL or a password, and never waits long for one. */
final class Connector implements DataSource {
    static final int CONNECT_SECONDS = 10;

    private final Driver driver;
    private final String url;
    private final Properties properties = new Properties();
    private final Secrets secrets;
    private final Executor threads;
    private volatile @Nullable Failure failure;

    private record Failure(long nanoTime, String reason) {}

    Connector(AttachmentDefinition attachment, Executor threads) {
        this.threads = threads;
        String password = password(attachment);
        secrets = new Secrets(attachment.url(), password);
        Optional.ofNullable(attachment.user()).ifPresent(user -> properties.setProperty("user", user));
        Optional.ofNullable(password).ifPresent(given -> properties.setProperty("password", given));
        url = Dialect.of(attachment.url()).configure(attachment.url(), properties);
        try {
            driver = DriverManager.getDriver(url);
        } catch (SQLException none) {
            throw new AsterismException(
                    SqlState.CANNOT_CONNECT,
                    "no JDBC driver takes the URL of %s; check the URL, and that the driver's jar is on the class path"
                            .formatted(attachment));
        }
    }

    private static @Nullable String password(AttachmentDefinition attachment) {
        String variable = attachment.passwordVariable();
        String password = variable == null ? attachment.password() : System.getenv(variable);
        if (variable != null && password == null) {
            // Its name may be a password that was given to the wrong option.
            throw new AsterismException(
                    SqlState.CANNOT_CONNECT,
                    "the environment variable that PASSWORD_ENV names for %s is not set".formatted(attachment));
        }
        return password;
    }

    /** What the driver said, fit to be shown. */
    String reason(Throwable problem) {
        String message = secrets.scrub(Objects.requireNonNullElse(
                problem.getMessage(), problem.getClass().getSimpleName()));
        return message.lines().findFirst().orElse("").replace("; SQL statement:", "");
    }

    /** Why the latest attempt failed, if it did so after a time of {@link System#nanoTime}. */
    @Nullable
    String failureSince(long nanoTime) {
        Failure latest = failure;
        return latest != null && latest.nanoTime() - nanoTime >= 0 ? latest.reason() : null;
    }

    @Override
    public Connection getConnection() throws SQLException {
        CompletableFuture<Connection> attempt = new CompletableFuture<>();
        threads.execute(() -> connect(attempt));
        try {
            Connection connection =
                    attempt.orTimeout(CONNECT_SECONDS, TimeUnit.SECONDS).join();
            failure = null;
            return connection;
        } catch (CompletionException failed) {
            Throwable cause = Objects.requireNonNullElse(failed.getCause(), failed);
            String reason =
                    cause instanceof TimeoutException ? "no answer in " + CONNECT_SECONDS + " seconds" : reason(cause);
            failure = new Failure(System.nanoTime(), reason);
            throw new SQLException(reason, SqlState.CANNOT_CONNECT.code());
        }
    }

    private void connect(CompletableFuture<Connection> attempt) {
        try {
            Connection connection = Objects.requireNonNull(
                    driver.connect(url, (Properties) properties.clone()), "the driver does not take the URL");
            if (!attempt.complete(connection)) {
                connection.close();
            }
        } catch (SQLException | RuntimeException | LinkageError problem) {
            attempt.completeExceptionally(problem);
        }
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
        throw new SQLFeatureNotSupportedException("the login is the attachment's");
    }

    @Override
    public int getLoginTimeout() {
        return CONNECT_SECONDS;
    }

    /** The pool would set its own wait, which is far too short. */
    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter writer) throws SQLException {
        throw new SQLFeatureNotSupportedException("nothing is logged");
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("nothing is logged");
    }

    @Override
    public <T> T unwrap(Class<T> wanted) throws SQLException {
        throw new SQLException("this wraps nothing");
    }

    @Override
    public boolean isWrapperFor(Class<?> wanted) {
        return false;
    }
}
