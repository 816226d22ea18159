package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GeneratedKeysTest extends OnBothUrls {
    @BeforeEach
    void makeTable() throws SQLException {
        run(
                connection,
                "CREATE TABLE t (id BIGINT GENERATED ALWAYS AS IDENTITY, \"odd \"\" name\" INT DEFAULT 7, a TEXT)");
    }

    @Test
    void aStatementGivesItsCountAndEveryColumn() throws SQLException {
        Statement statement = connection.createStatement();
        assertThat(statement.executeUpdate(
                        "INSERT INTO t (a) VALUES ('returning'), ('y'); -- two", Statement.RETURN_GENERATED_KEYS))
                .isEqualTo(2);
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("1|7|returning", "2|7|y");
        assertThat(statement.execute(
                        "WITH w (n) AS (SELECT 2), v AS (SELECT 1) DELETE FROM t WHERE id IN (SELECT n FROM w)",
                        new String[] {"a"}))
                .isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(1);
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("y");
        assertThat(statement.executeUpdate("UPDATE t SET a = 'z' RETURNING id + 10", Statement.RETURN_GENERATED_KEYS))
                .isEqualTo(1);
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("11");
    }

    @Test
    void aPreparedStatementGivesTheNamedColumnsOfEachRun() throws SQLException {
        PreparedStatement insert =
                connection.prepareStatement("INSERT INTO t (a) VALUES (?)", new String[] {"ID", "odd \" name"});
        insert.setString(1, "x");
        assertThat(insert.executeUpdate()).isEqualTo(1);
        ResultSet first = insert.getGeneratedKeys();
        assertThat(insert.executeUpdate()).isEqualTo(1);
        assertThat(first.isClosed()).isTrue();
        assertThat(rows(insert.getGeneratedKeys())).containsExactly("2|7");
        insert.addBatch();
        assertThat(insert.executeBatch()).containsExactly(1);
        assertThat(rows(insert.getGeneratedKeys())).containsExactly("3|7");
    }

    @Test
    void otherStatementsHaveNoKeys() throws SQLException {
        Statement statement = connection.createStatement();
        statement.executeUpdate("INSERT INTO t (a) VALUES ('x')");
        assertThat(rows(statement.getGeneratedKeys())).isEmpty();
        assertThat(statement.execute("WITH w AS (SELECT 1) SELECT a FROM t, w", Statement.RETURN_GENERATED_KEYS))
                .isTrue();
        assertThat(rows(statement.getResultSet())).containsExactly("x");
        assertThat(rows(statement.getGeneratedKeys())).isEmpty();
    }

    @Test
    void aBadRequestWritesNothing() throws SQLException {
        Statement statement = connection.createStatement();
        assertFails("42703", () -> statement.execute("INSERT INTO t (a) VALUES ('x')", new String[] {"id, a"}));
        assertFails("22023", () -> statement.execute("INSERT INTO t (a) VALUES ('x')", new int[] {4}));
        assertThat(value(connection, "SELECT count(*) FROM t")).isEqualTo("0");
    }

    @Test
    void keysCanBeAskedForByNumber() throws SQLException {
        Statement statement = connection.createStatement();
        statement.executeUpdate("INSERT INTO t (a) VALUES ('x')", new int[] {3, 2});
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("x|7");
    }

    @Test
    void aBatchGivesTheKeysOfEveryRunInOrder() throws SQLException {
        int count = 20_000;
        PreparedStatement insert =
                connection.prepareStatement("INSERT INTO t (a) VALUES (?)", new String[] {"id", "a"});
        for (int row = 1; row <= count; row++) {
            insert.setString(1, "n" + row);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(count).containsOnly(1);
        assertThat(rows(insert.getGeneratedKeys()))
                .isEqualTo(IntStream.rangeClosed(1, count)
                        .mapToObj(row -> row + "|n" + row)
                        .toList());

        PreparedStatement delete = connection.prepareStatement("DELETE FROM t WHERE id <= ?", new String[] {"id"});
        for (int last : new int[] {2, 0, 3}) {
            delete.setInt(1, last);
            delete.addBatch();
        }
        assertThat(delete.executeBatch()).containsExactly(2, 0, 1);
        assertThat(rows(delete.getGeneratedKeys())).containsExactly("1", "2", "3");
    }

    @Test
    void oneTextMayBeAskedForDifferentKeysAndIsRecordedAsWritten() throws SQLException {
        String sql = "UPDATE t SET a = v.a FROM (VALUES ('y')) AS v(a)";
        Statement statement = connection.createStatement();
        statement.executeUpdate("INSERT INTO t (a) VALUES ('x')");
        statement.executeUpdate(sql, Statement.RETURN_GENERATED_KEYS);
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("1|7|y");
        statement.executeUpdate(sql, new String[] {"a"});
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("y");
        statement.executeUpdate(sql, new int[] {2});
        assertThat(rows(statement.getGeneratedKeys())).containsExactly("7");
        assertThat(statement.executeUpdate(sql)).isEqualTo(1);
        assertThat(rows(statement.getGeneratedKeys())).isEmpty();
        assertThat(rows(connection, "SELECT * FROM information_schema.recent_queries"))
                .anyMatch(row -> row.contains("UPDATE"))
                .noneMatch(row -> row.contains("RETURNING"));
    }

    @Test
    void aBatchThatChangesNoRowsHasNoKeys() throws SQLException {
        PreparedStatement create =
                connection.prepareStatement("CREATE TABLE u (a INT)", Statement.RETURN_GENERATED_KEYS);
        create.addBatch();
        assertThat(create.executeBatch()).containsExactly(0);
        assertThat(rows(create.getGeneratedKeys())).isEmpty();
    }
}
