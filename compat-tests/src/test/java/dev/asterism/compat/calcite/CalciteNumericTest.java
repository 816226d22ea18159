package dev.asterism.compat.calcite;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Calcite is told that a NUMERIC has ten places, and must not round one that has more. */
class CalciteNumericTest {
    private static final String URL = "jdbc:asterism:mem:calcite-numeric";

    @Test
    void noAddedCastRounds() throws SQLException {
        try (Connection ours = DriverManager.getConnection(URL)) {
            run(
                    ours,
                    "CREATE TABLE t (id INTEGER, x NUMERIC, d DECIMAL(19, 12))",
                    "INSERT INTO t VALUES (1, 0.0000000000004, 0), (2, 0.25, 1), (3, 1.0 / 4, 1), (4, NULL, 2)");
            try (Connection calcite = Calcite.over(URL)) {
                assertThat(numbers(calcite, "SELECT x FROM t WHERE id = 1")).containsExactly("0.0000000000004");
                assertThat(numbers(calcite, "SELECT id FROM t WHERE x = 0.000000000000"))
                        .isEmpty();
                assertThat(numbers(calcite, "SELECT CAST(x AS DECIMAL(19, 12)) FROM t WHERE id = 1"))
                        .containsExactly("0.0000000000004");
                assertThat(numbers(calcite, "SELECT CAST(x AS DECIMAL(5, 1)) FROM t WHERE id = 1"))
                        .containsExactly("0");
                assertThat(numbers(calcite, "SELECT x FROM t WHERE id = 2 UNION SELECT x FROM t WHERE id = 3"))
                        .containsExactly("0.25");
                assertThat(numbers(calcite, "SELECT COALESCE(x, 0) FROM t WHERE id > 1"))
                        .containsExactly("0.25", "0.25", "0");
                for (String rounding : List.of(
                        "SELECT id FROM t WHERE x = d",
                        "SELECT COALESCE(x, 0) FROM t",
                        "SELECT COALESCE(x, id) FROM t WHERE id = 2",
                        "SELECT x FROM t UNION ALL SELECT id FROM t")) {
                    assertThatThrownBy(() -> numbers(calcite, rounding), rounding)
                            .rootCause()
                            .hasMessageContaining("Calcite would round a NUMERIC");
                }
            }
        }
    }

    private static List<String> numbers(Connection calcite, String query) throws SQLException {
        return rows(calcite, query).stream()
                .map(number -> new BigDecimal(number).stripTrailingZeros().toPlainString())
                .toList();
    }
}
