package dev.asterism.compat.postgres;

import dev.asterism.compat.jdbc.LocalServer;
import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MessagesTest extends MessagesSuite {
    private LocalServer local;

    @Override
    WireClient connect() throws Exception {
        local = LocalServer.start();
        return WireClient.open(local.server().port());
    }

    @Test
    void aFailureUndoesTheSetRoleThatWasSentWithIt() throws IOException {
        client.query("CREATE ROLE visitor");
        client.query("SET ROLE visitor; SELECT 1 / 0");
        is(client.query("SELECT current_user = session_user AS same"), "T same:16, D t, C SELECT 1, Z I");
    }

    @Test
    void executeRunsNothingThatTheAuditLogWouldMiss() throws IOException {
        client.parse("quiet", "CREATE ROLE unseen").sync();
        is(client.query("EXECUTE quiet"), "E 0A000, Z I");
    }

    @AfterEach
    void stop() throws SQLException {
        local.close();
    }
}
