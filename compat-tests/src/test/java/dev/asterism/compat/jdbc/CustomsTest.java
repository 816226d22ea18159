package dev.asterism.compat.jdbc;

import dev.asterism.compat.oracle.Oracle;
import java.sql.Connection;
import java.sql.SQLException;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Where the specification is silent, the driver does as PostgreSQL's. */
class CustomsTest extends OnBothUrls {
    private interface Opener {
        Connection open() throws SQLException;
    }

    private static void checkAll(Opener empty) {
        SoftAssertions.assertSoftly(softly -> Custom.all()
                .forEach(custom -> softly.check(() -> {
                    try (Connection fresh = empty.open()) {
                        custom.check(fresh);
                    }
                })));
    }

    @Test
    void asterismKeepsThem() {
        checkAll(() -> {
            Sql.run(connection, "DROP TABLE IF EXISTS t");
            return connect();
        });
    }

    @Test
    @Tag("postgresql")
    @EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
    void postgresqlKeepsThem() {
        checkAll(() -> {
            Connection postgresql = Oracle.POSTGRESQL.open();
            Sql.run(postgresql, "SET TIME ZONE '" + ZONE + "'");
            return postgresql;
        });
    }
}
