package dev.asterism.jdbc;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.url.DatabaseUrl;
import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens connections to one URL, for pools and containers that are set up with a class and its bean properties. */
public final class AsterismDataSource implements DataSource, Serializable {
    private static final long serialVersionUID = 1L;

    private final Properties properties = new Properties();
    private volatile @Nullable String url;
    private volatile int loginTimeout;
    private transient volatile @Nullable PrintWriter logWriter;

    /** Any {@code jdbc:asterism:} URL, with its options. */
    public void setUrl(String url) {
        this.url = url;
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUser(@Nullable String user) {
        setProperty("user", user);
    }

    public @Nullable String getUser() {
        return properties.getProperty("user");
    }

    public void setPassword(@Nullable String password) {
        setProperty("password", password);
    }

    /** Sets a connection property, or with null removes it. */
    public void setProperty(String name, @Nullable String value) {
        set(properties, name, value);
    }

    private static void set(Properties properties, String name, @Nullable String value) {
        if (value == null) {
            properties.remove(name);
        } else {
            properties.setProperty(name, value);
        }
    }

    @Override
    public Connection getConnection() throws SQLException {
        return getConnection(getUser(), properties.getProperty("password"));
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        String target = url;
        if (target == null || !target.startsWith(DatabaseUrl.PREFIX)) {
            throw SqlErrors.of(
                    SqlErrors.CANNOT_CONNECT, "The data source needs a URL that starts with " + DatabaseUrl.PREFIX);
        }
        Properties given = (Properties) properties.clone();
        set(given, "user", user);
        set(given, "password", password);
        return Driver.connect(target, given, loginTimeout);
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        SqlErrors.requireNotNegative("login timeout", seconds);
        loginTimeout = seconds;
    }

    @Override
    public int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw SqlErrors.unsupported("Logging");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw SqlErrors.invalidArgument("The data source is not a wrapper for " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
