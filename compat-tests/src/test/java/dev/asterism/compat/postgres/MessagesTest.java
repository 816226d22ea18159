package dev.asterism.compat.postgres;

import dev.asterism.compat.jdbc.LocalServer;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;

class MessagesTest extends MessagesSuite {
    private LocalServer local;

    @Override
    WireClient connect() throws Exception {
        local = LocalServer.start();
        return WireClient.open(local.server().port());
    }

    @AfterEach
    void stop() throws SQLException {
        local.close();
    }
}
