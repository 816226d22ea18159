package dev.asterism.compat.attach;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Passes its connections on to a real driver, so that a real database is read as one of no known kind. */
final class UnknownDriver implements Driver, AutoCloseable {
    private static final String START = "jdbc:unknown:";

    UnknownDriver() throws SQLException {
        DriverManager.registerDriver(this);
    }

    /** The URL by which this driver reaches another's. */
    String disguise(String url) {
        return START + url.substring("jdbc:".length());
    }

    @Override
    public void close() throws SQLException {
        DriverManager.deregisterDriver(this);
    }

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        return acceptsURL(url)
                ? DriverManager.getConnection("jdbc:" + url.substring(START.length()), properties)
                : null;
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(START);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
