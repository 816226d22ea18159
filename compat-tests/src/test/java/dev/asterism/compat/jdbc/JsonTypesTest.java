package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import org.junit.jupiter.api.Test;

/** JSON and stored intervals, as a JDBC client sees them. */
class JsonTypesTest extends OnBothUrls {
    @Test
    void valuesTravelAsTheirText() throws SQLException {
        run(connection, "CREATE TABLE t (j JSON, b JSONB, i INTERVAL)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
            insert.setString(1, "{\"b\":1e2, \"a\":\"é\"}");
            insert.setObject(2, "{\"b\":1e2, \"a\":\"é\"}", Types.OTHER);
            insert.setString(3, "P1M2D");
            insert.addBatch();
            insert.setNull(1, Types.OTHER);
            insert.setString(2, "null");
            insert.addBatch();
            insert.executeBatch();
            insert.setString(2, "{");
            assertFails("22P02", insert::execute);
        }
        assertThat(rows(connection, "SELECT j IS NULL, b FROM t"))
                .containsExactly("false|{\"a\": \"é\", \"b\": 100}", "true|null");
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM t");
                ResultSet result = query.executeQuery()) {
            result.next();
            assertThat(result.getObject("j")).isEqualTo("{\"b\":1e2, \"a\":\"é\"}");
            assertThat(result.getObject("i")).isEqualTo("1 mon 2 days");
            assertThat(result.getMetaData().getColumnTypeName(2)).isEqualTo("JSONB");
        }
        assertThat(rows(connection.getMetaData().getColumns(null, null, "t", "%"), "TYPE_NAME", "DATA_TYPE"))
                .containsExactly("JSON|1111", "JSONB|1111", "INTERVAL|1111");
    }

    @Test
    void aDoubledQuestionMarkIsAnOperator() throws SQLException {
        run(connection, "CREATE TABLE t AS SELECT JSONB '{\"a\": [5, 6], \"b\": 1}' AS b");
        try (PreparedStatement query = connection.prepareStatement(
                "SELECT b ?? ?, b ??| ARRAY['z', ?], b ??& '{a,z}', b @?? '$.a', b -> ? ->> ?, b @> ?, ?||'!' FROM t")) {
            Object[] values = {"a", "b", "a", 1, "{\"b\": 2}", "x"};
            for (int place = 0; place < values.length; place++) {
                query.setObject(place + 1, values[place]);
            }
            assertThat(rows(query.executeQuery())).containsExactly("true|true|false|true|6|false|x!");
        }
        assertThat(value(connection, "SELECT b ? 'a', b ?? 'z', b ?| '{z}', b ?& '{a,b}' FROM t"))
                .isEqualTo("true|false|false|true");
    }
}
