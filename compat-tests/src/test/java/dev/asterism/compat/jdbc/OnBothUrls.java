package dev.asterism.compat.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test on an embedded and on a remote database, in a JVM whose zone has daylight saving. */
@ParameterizedClass
@EnumSource(OnBothUrls.Kind.class)
@Timeout(120)
abstract class OnBothUrls {
    enum Kind {
        EMBEDDED,
        REMOTE
    }

    static final ZoneId ZONE = ZoneId.of("America/New_York");

    @Parameter
    Kind kind;

    String url;
    Connection connection;
    private final TimeZone originalZone = TimeZone.getDefault();
    private LocalServer server;

    @BeforeEach
    void open() throws SQLException, IOException {
        TimeZone.setDefault(TimeZone.getTimeZone(ZONE));
        server = kind == Kind.REMOTE ? LocalServer.start() : null;
        url = server == null
                ? "jdbc:asterism:mem:" + getClass().getSimpleName()
                : server.server().url();
        connection = connect();
    }

    @AfterEach
    void close() throws SQLException {
        TimeZone.setDefault(originalZone);
        connection.close();
        if (server != null) {
            server.close();
        }
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    /** A query's result, on its first row. */
    ResultSet first(String sql) throws SQLException {
        ResultSet result = connection.createStatement().executeQuery(sql);
        assertThat(result.next()).isTrue();
        return result;
    }
}
