package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.setup.Setup;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Joins of sixty tables, written in a shuffled order. In the written order they would be cross products. */
class WideJoinTest {
    private static final int TABLES = 60;

    enum Shape {
        CHAIN,
        STAR,
        SNOWFLAKE;

        int parentOf(int table) {
            return switch (this) {
                case CHAIN -> table - 1;
                case STAR -> 0;
                case SNOWFLAKE -> (table - 1) / 3;
            };
        }
    }

    @ParameterizedTest
    @EnumSource
    void joinsSixtyTables(Shape shape) throws SQLException {
        try (Connection connection = Setup.EMBEDDED.inMemory();
                Statement statement = connection.createStatement()) {
            List<String> tables = new ArrayList<>();
            List<String> conditions = new ArrayList<>();
            for (int table = 0; table < TABLES; table++) {
                statement.execute("CREATE TABLE t%d (id INTEGER, amount INTEGER)".formatted(table));
                statement.execute(
                        "INSERT INTO t%d VALUES (1, 10), (2, 20), (3, 30), (%d, 0)".formatted(table, 4 + table));
                tables.add("t" + table);
                if (table > 0) {
                    conditions.add("t%d.id = t%d.id".formatted(table, shape.parentOf(table)));
                }
            }
            Collections.shuffle(tables, new Random(1));
            String sql = "SELECT t0.id, t17.amount + t59.amount FROM %s WHERE %s AND t31.amount > 10 ORDER BY 1"
                    .formatted(String.join(", ", tables), String.join(" AND ", conditions));

            assertThat(Outcome.of(connection, sql)).hasToString("[(2, 40) (3, 60)]");
        }
    }
}
