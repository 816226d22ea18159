package dev.asterism.jdbc.connection;

import dev.asterism.jdbc.metadata.CatalogRow;
import dev.asterism.jdbc.metadata.Product;
import dev.asterism.jdbc.text.SqlText;
import java.sql.ClientInfoStatus;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** JDBC's client information. The one name that is known is the setting {@code application_name}. */
final class ClientInfo {
    private final GuardedSession session;
    private final Warnings warnings;

    ClientInfo(GuardedSession session, Warnings warnings) {
        this.session = session;
        this.warnings = warnings;
    }

    void set(String name, @Nullable String value) throws SQLClientInfoException {
        try {
            session.checkOpen();
            if (Product.APPLICATION_NAME.equals(name)) {
                session.run("SET application_name = " + SqlText.quoteText(value == null ? "" : value));
            } else {
                warnings.add(Warnings.GENERAL, "Ignored the unknown client information \"" + name + "\"");
            }
        } catch (SQLException e) {
            throw new SQLClientInfoException(
                    e.getMessage(), e.getSQLState(), Map.of(String.valueOf(name), ClientInfoStatus.REASON_UNKNOWN), e);
        }
    }

    /** Clears what the properties leave out. */
    void replace(Properties properties) throws SQLClientInfoException {
        if (properties.getProperty(Product.APPLICATION_NAME) == null) {
            set(Product.APPLICATION_NAME, null);
        }
        for (String name : properties.stringPropertyNames()) {
            set(name, properties.getProperty(name));
        }
    }

    Properties get() throws SQLException {
        Properties properties = new Properties();
        String name = CatalogRow.single(session, "SHOW application_name");
        if (!name.isEmpty()) {
            properties.setProperty(Product.APPLICATION_NAME, name);
        }
        return properties;
    }
}
