package dev.asterism.jdbc;

import dev.asterism.jdbc.backend.EmbeddedProvider;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.remote.RemoteSession;
import dev.asterism.jdbc.url.ClientOption;
import dev.asterism.jdbc.url.ConnectionOptions;
import dev.asterism.jdbc.url.DatabaseUrl;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Asterism's JDBC driver. {@link DriverManager} finds it by itself.
 *
 * <ul>
 *   <li>{@code jdbc:asterism://127.0.0.1:8765}: a server.
 *   <li>{@code jdbc:asterism:file:DIR}: embedded, stored in a folder.
 *   <li>{@code jdbc:asterism:mem:NAME}: embedded, in memory; with no name, private to the connection.
 * </ul>
 *
 * <p>Options follow as {@code ?name=value&...}, or come as properties. The embedded URLs need the engine on the class
 * path.
 */
public final class Driver implements java.sql.Driver {
    static {
        try {
            DriverManager.registerDriver(new Driver());
        } catch (SQLException e) {
            throw new ExceptionInInitializerError(e);
        }
    }

    @Override
    public boolean acceptsURL(@Nullable String url) throws SQLException {
        if (url == null) {
            throw SqlErrors.of(SqlErrors.CANNOT_CONNECT, "The URL is null");
        }
        return url.startsWith(DatabaseUrl.PREFIX);
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        return acceptsURL(url) ? connect(url, properties, DriverManager.getLoginTimeout()) : null;
    }

    static Connection connect(String url, @Nullable Properties properties, int loginSeconds) throws SQLException {
        DatabaseUrl parsed = DatabaseUrl.parse(url);
        ConnectionOptions options = options(parsed.options(), properties);
        try {
            Duration connectTimeout =
                    options.seconds(ClientOption.CONNECT_TIMEOUT).orElse(Duration.ofSeconds(Math.max(0, loginSeconds)));
            Duration networkTimeout =
                    options.seconds(ClientOption.NETWORK_TIMEOUT).orElse(Duration.ZERO);
            Session session = parsed.target() instanceof DatabaseUrl.Server server
                    ? RemoteSession.open(server, options, connectTimeout)
                    : openEmbedded(parsed.target(), options.settings());
            Connection connection = new ExtendedConnection(session, DatabaseUrl.withoutOptions(url), options.others());
            connection.setNetworkTimeout(Runnable::run, (int) networkTimeout.toMillis());
            return connection;
        } catch (SQLException e) {
            throw ReportedErrors.of(SqlErrors.classify(e));
        }
    }

    private static Session openEmbedded(DatabaseUrl.Target target, Map<String, String> settings) throws SQLException {
        EmbeddedProvider engine = ServiceLoader.load(EmbeddedProvider.class, Driver.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                        () -> SqlErrors.of(
                                SqlErrors.CANNOT_CONNECT,
                                "An embedded database needs the engine on the class path: use asterism.jar, or connect to a server"));
        return target instanceof DatabaseUrl.Folder folder
                ? engine.openFile(folder.directory(), settings)
                : engine.openMemory(((DatabaseUrl.Memory) target).name(), settings);
    }

    private static ConnectionOptions options(Map<String, String> urlOptions, @Nullable Properties properties) {
        Map<String, String> given = new HashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> given.put(name, properties.getProperty(name)));
            properties.forEach((name, value) -> given.put(name.toString(), value.toString()));
        }
        return new ConnectionOptions(urlOptions, given);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
            throws SQLException {
        Map<String, String> urlOptions = url != null && acceptsURL(url) && url.contains("?")
                ? DatabaseUrl.parse(url).options()
                : Map.of();
        return options(urlOptions, properties).describe();
    }

    @Override
    public int getMajorVersion() {
        return Product.major();
    }

    @Override
    public int getMinorVersion() {
        return Product.minor();
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("Logging");
    }
}
