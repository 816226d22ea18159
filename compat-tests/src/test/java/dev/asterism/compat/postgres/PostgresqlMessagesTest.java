package dev.asterism.compat.postgres;

import dev.asterism.compat.oracle.ScratchDatabase;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class PostgresqlMessagesTest extends MessagesSuite {
    private ScratchDatabase database;

    @Override
    WireClient connect() throws Exception {
        database = new ScratchDatabase();
        Address address = Address.of(database);
        return WireClient.open(address.port(), address.user(), address.password(), address.database());
    }

    @AfterEach
    void drop() throws SQLException {
        database.close();
    }
}
