package dev.asterism.frameworks;

import dev.asterism.engine.Database;
import dev.asterism.server.http.DatabaseServer;
import dev.asterism.server.http.ServerOptions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each test on an empty embedded database, and on one behind a server. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
@Timeout(120)
abstract class EmbeddedAndServed {
    @Parameter
    boolean served;

    String url;
    Connection connection;
    private Database database;
    private DatabaseServer server;

    @BeforeEach
    void open() throws SQLException, IOException {
        if (served) {
            database = Database.inMemory(Map.of());
            server = DatabaseServer.start(database, ServerOptions.loopback(0));
        }
        url = served ? server.url() : "jdbc:asterism:mem:" + UUID.randomUUID();
        connection = DriverManager.getConnection(url);
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        if (served) {
            server.close();
            database.close();
        }
    }

    void run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first column of a query, as text. */
    List<String> column(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }
}
