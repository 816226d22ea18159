package dev.asterism.compat.calcite;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** Calcite sees enums, JSON and intervals as their text. */
class CalciteUserTypesTest {
    private static final String URL = "jdbc:asterism:mem:calcite-user-types";

    @Test
    void theyCompareAsText() throws SQLException {
        try (Connection ours = DriverManager.getConnection(URL)) {
            run(
                    ours,
                    "CREATE TYPE size AS ENUM ('small', 'large')",
                    "CREATE TABLE shirt (s size, b JSONB, i INTERVAL)",
                    "INSERT INTO shirt VALUES ('small', '[1.0]', '1 day'), ('large', '[1]', '24 hours')");
            try (Connection calcite = Calcite.over(URL)) {
                assertThat(rows(calcite, "SELECT s, b, i FROM shirt WHERE s <> 'no label' ORDER BY s"))
                        .containsExactly("large|[1]|24:00:00", "small|[1.0]|1 day");
                assertThat(rows(calcite, "SELECT s FROM shirt WHERE b = '[1]'")).containsExactly("large");
            }
        }
    }
}
