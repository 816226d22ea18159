package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.Test;

class NumberedParametersTest extends OnBothUrls {
    private List<String> query(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return rows(statement.executeQuery());
        }
    }

    @Test
    void aNumberMayComeTwiceAndInAnyOrder() throws SQLException {
        assertThat(query("SELECT $2, $1 + $1, '$1', $a$ $2 $a$", 4, "x")).containsExactly("x|8|$1| $2 ");
        assertThat(query("SELECT $3", 1, 2, 3)).containsExactly("3");
        assertThat(query("SELECT i % $1, count(*) FROM generate_series(1, 5) g(i) GROUP BY i % $1 ORDER BY 1", 2))
                .containsExactly("0|2", "1|3");
        assertThat(query(Sql.series(9) + " WHERE i > 7 OR i = $1 ORDER BY i", 2))
                .containsExactly("2", "8", "9");
    }

    @Test
    void aLimitTakesThem() throws SQLException {
        assertThat(query(Sql.series(9) + " ORDER BY i LIMIT $2 OFFSET $1", 3, 2))
                .containsExactly("4", "5");
        assertThat(query(Sql.series(9) + " ORDER BY i LIMIT $2 OFFSET $1", 7, 1))
                .containsExactly("8");
        assertThat(query(Sql.series(9) + " ORDER BY i OFFSET $1 ROWS FETCH FIRST $1 ROWS ONLY", 2))
                .containsExactly("3", "4");
    }

    @Test
    void theFirstUseThatNeedsATypeGivesIt() throws SQLException {
        run(connection, "CREATE TABLE sale (id INTEGER, sold DATE)");
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT id FROM sale WHERE ($2 IS NULL OR sold = $2) AND id = $1 AND $1::text <> '' LIMIT $3")) {
            ParameterMetaData types = statement.getParameterMetaData();
            assertThat(types.getParameterCount()).isEqualTo(3);
            assertThat(List.of(types.getParameterType(1), types.getParameterType(2), types.getParameterType(3)))
                    .containsExactly(Types.INTEGER, Types.DATE, Types.BIGINT);
        }
    }

    @Test
    void aBatchMayUseOneValueForColumnsOfSeveralTypes() throws SQLException {
        run(connection, "CREATE TABLE pair (a BIGINT, b VARCHAR, c DOUBLE)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO pair VALUES ($1, $1, $1)")) {
            for (Integer value : new Integer[] {null, null}) {
                insert.setObject(1, value);
                insert.addBatch();
            }
            insert.executeBatch();
            insert.setInt(1, 7);
            insert.addBatch();
            insert.executeBatch();
        }
        assertThat(rows(connection, "SELECT a, b, c = 7 FROM pair WHERE a > 0")).containsExactly("7|7|true");
        assertThat(rows(connection, "SELECT count(*), count(b), count(c) FROM pair"))
                .containsExactly("3|1|1");
    }

    @Test
    void wrongNumbersAndMixedStylesFail() {
        assertFails("42P02", () -> query("SELECT $0"));
        assertFails("42P02", () -> query("SELECT $99999999999"));
        assertFails("54000", () -> query("SELECT $2000001"));
        assertFails("42601", () -> query("SELECT $1, ?", 1, 2));
        assertFails("42601", () -> query("SELECT ?, $1", 1, 2));
        assertFails("42601", () -> query("SELECT $1x"));
    }
}
