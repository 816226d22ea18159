package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A scan computes a setting once, and must then select what the value written out does. */
class SettingFilterTest {
    private Connection connection;

    @BeforeEach
    void open() throws SQLException {
        connection = DriverManager.getConnection("jdbc:asterism:mem:");
        run(
                connection,
                "CREATE TABLE t AS SELECT i, nullif(i * 7919 % 13, 0) AS n, 'r' || nullif(i * 31 % 11, 0) AS region"
                        + " FROM generate_series(1, 40000) g (i)",
                "CHECKPOINT",
                "DELETE FROM t WHERE i % 9 = 0");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    private String selected(String condition) throws SQLException {
        return value(connection, "SELECT count(*), sum(i) FROM t WHERE " + condition);
    }

    @Test
    void aSettingSelectsWhatItsValueDoes() throws SQLException {
        Random random = new Random(1);
        for (int round = 0; round < 4; round++) {
            int number = 1 + random.nextInt(8);
            run(connection, "SET app.n = '" + number + "'");
            for (String condition : List.of(
                    "region = 'r' || %s",
                    "'r' || %s < region",
                    "region IN ('r1', 'r' || %s)",
                    "region IS NOT DISTINCT FROM 'r' || %s",
                    "n IN (12, CAST(%s AS INTEGER))",
                    "n + i %% 2 > CAST(%s AS DECIMAL(4, 1))")) {
                assertThat(selected(condition.formatted("current_setting('app.n')")))
                        .isEqualTo(selected(condition.formatted("'" + number + "'")))
                        .doesNotStartWith("0|");
            }
        }
        assertThat(selected("region = current_setting('app.none', true)")).startsWith("0|");
        assertThat(selected("region IN ('r1', current_setting('app.none', true))"))
                .isEqualTo(selected("region = 'r1'"));
    }

    @Test
    void aSettingThatIsMissingFailsOnlyWhenARowReachesIt() throws SQLException {
        assertThat(selected("i < 0 AND region = current_setting('app.none')")).startsWith("0|");
        assertFails("42704", () -> selected("region = current_setting('app.none')"));
    }
}
