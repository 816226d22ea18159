package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class StatementsTest extends OnBothUrls {
    @Test
    void eachKindOfExecuteWantsItsKindOfStatement() throws SQLException {
        Statement statement = connection.createStatement();
        assertThat(statement.executeUpdate("CREATE TABLE t (a INT);")).isZero();
        assertThat(statement.executeUpdate("INSERT INTO t VALUES (1), (2)", Statement.NO_GENERATED_KEYS))
                .isEqualTo(2);
        assertFails("0100E", () -> statement.executeUpdate("SELECT 1"));
        assertFails("02000", () -> statement.executeQuery("DROP TABLE t"));
        assertThat(statement.execute("-- nothing")).isFalse();
    }

    @Test
    void severalStatementsGiveSeveralResults() throws SQLException {
        Statement statement = connection.createStatement();
        assertThat(statement.execute("CREATE TABLE t (a VARCHAR); INSERT INTO t VALUES (';'); SELECT a FROM t"))
                .isFalse();
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(1);
        assertThat(statement.getMoreResults()).isTrue();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        assertThat(rows(statement.getResultSet())).containsExactly(";");
        assertThat(statement.getMoreResults()).isFalse();
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
    }

    @Test
    void parametersMustAllBeSet() throws SQLException {
        PreparedStatement select = connection.prepareStatement("SELECT ? + 1, '?' /* ? */");
        assertFails("07001", select::executeQuery);
        assertFails("22023", () -> select.setInt(2, 1));
        select.setInt(1, 1);
        assertThat(rows(select.executeQuery())).containsExactly("2|?");
        select.setLong(1, 5_000_000_000L);
        assertThat(rows(select.executeQuery())).containsExactly("5000000001|?");
        select.clearParameters();
        assertFails("07001", select::executeQuery);
        assertFails("42809", () -> select.executeQuery("SELECT 1"));
    }

    @Test
    void aPreparedBatchIsAllOrNothing() throws SQLException {
        run(connection, "CREATE TABLE t (a INT PRIMARY KEY, b VARCHAR)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
        for (int row = 0; row < 5000; row++) {
            insert.setObject(1, row % 2 == 0 ? (Object) row : Integer.toString(row));
            insert.setString(2, row % 5 == 0 ? null : "v" + row);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(5000).containsOnly(1);
        for (int key : new int[] {-1, 7}) {
            insert.setInt(1, key);
            insert.addBatch();
        }
        assertFails("23505", insert::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts())
                                .containsExactly(Statement.EXECUTE_FAILED, Statement.EXECUTE_FAILED));
        assertThat(insert.executeBatch()).isEmpty();
        assertThat(value(connection, "SELECT count(*), count(b), min(a) FROM t"))
                .isEqualTo("5000|4000|0");
    }

    @Test
    void aPlainBatchStopsAtItsFirstFailure() throws SQLException {
        Statement statement = connection.createStatement();
        for (String sql : List.of(
                "CREATE TABLE t (a INT)",
                "INSERT INTO t VALUES (1), (2)",
                "INSERT INTO u VALUES (1)",
                "DROP TABLE t")) {
            statement.addBatch(sql);
        }
        assertFails("42P01", statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(0, 2));
        assertThat(value(connection, "SELECT count(*) FROM t")).isEqualTo("2");
    }

    @Test
    void longResultsStreamSideBySide() throws SQLException {
        ResultSet left = connection.createStatement().executeQuery(Sql.series(500_000));
        ResultSet right = connection.createStatement().executeQuery(Sql.series(500_000));
        long sum = 0;
        while (left.next() && right.next()) {
            sum += left.getLong(1) + right.getLong("I");
        }
        assertThat(sum).isEqualTo(500_000L * 500_001);
        assertThat(right.isLast()).isTrue();
        assertThat(left.isAfterLast()).isTrue();
    }

    @Test
    void maxRowsCutsTheResult() throws SQLException {
        PreparedStatement select = connection.prepareStatement(Sql.series(1_000_000_000_000L));
        select.setMaxRows(3);
        assertThat(rows(select.executeQuery())).hasSize(3);
    }

    @Test
    void aLateFailureNeverLooksLikeTheEnd() throws SQLException {
        ResultSet result = connection
                .createStatement()
                .executeQuery("SELECT 1 / (i - 3000000) FROM generate_series(1, 3000000) AS g(i)");
        assertFails("22012", () -> rows(result));
        assertThat(value(connection, "SELECT 1")).isEqualTo("1");
    }

    @Test
    void onlyAScrollableResultScrolls() throws SQLException {
        assertFails("24000", () -> first("SELECT 1").previous());
        ResultSet result = connection
                .createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)
                .executeQuery(Sql.series(30_000) + " ORDER BY i");
        assertThat(result.isBeforeFirst()).isTrue();
        assertFails("24000", () -> result.getInt(1));
        assertThat(result.last()).isTrue();
        assertThat(result.getRow()).isEqualTo(30_000);
        assertThat(result.relative(-20_000)).isTrue();
        assertThat(result.getInt(1)).isEqualTo(10_000);
        assertThat(result.absolute(30_001)).isFalse();
        assertThat(result.previous()).isTrue();
        assertThat(result.getInt(1)).isEqualTo(30_000);
        result.beforeFirst();
        assertThat(result.next()).isTrue();
        assertThat(result.isFirst()).isTrue();
    }

    @Test
    void closingGoesDownAndOnRequestUp() throws SQLException {
        Statement statement = connection.createStatement();
        ResultSet replaced = statement.executeQuery(Sql.series(10_000_000));
        statement.closeOnCompletion();
        ResultSet result = statement.executeQuery("SELECT 1");
        assertFails("55000", replaced::next);
        result.close();
        assertThat(statement.isClosed()).isTrue();
        ResultSet orphan = first(Sql.series(10_000_000));
        connection.close();
        assertThat(orphan.isClosed()).isTrue();
        assertThat(connection.isValid(1)).isFalse();
        assertFails("08003", connection::createStatement);
        orphan.close();
    }

    @Test
    void cancelStopsAQueryAndSparesTheNext() throws Exception {
        Statement statement = connection.createStatement();
        Future<Boolean> query = Sql.inBackground(() -> statement.execute(Sql.ENDLESS));
        Sql.await(() -> {
            statement.cancel();
            return query.isDone();
        });
        assertThatThrownBy(query::get)
                .cause()
                .hasFieldOrPropertyWithValue("SQLState", "57014")
                .isNotInstanceOf(SQLTimeoutException.class);
        assertThat(rows(statement.executeQuery("SELECT 1"))).containsExactly("1");
    }

    @Test
    void aTimeoutStopsAQuery() throws SQLException {
        Statement statement = connection.createStatement();
        statement.setQueryTimeout(1);
        assertFails("57014", () -> statement.execute(Sql.ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        assertThat(connection.isValid(0)).isTrue();
    }

    @Test
    void abortEndsARunningQuery() throws Exception {
        Statement statement = connection.createStatement();
        Future<Boolean> query = Sql.inBackground(() -> statement.execute(Sql.ENDLESS));
        Thread.sleep(100);
        connection.abort(Runnable::run);
        assertThatThrownBy(query::get).hasCauseInstanceOf(SQLException.class);
        assertThat(connection.isClosed()).isTrue();
    }

    @Test
    void failuresHaveTheClassOfTheirState() throws SQLException {
        run(connection, "CREATE TABLE t (a INT NOT NULL)");
        assertFails("42601", () -> run(connection, "\n SELEC 1"))
                .isInstanceOf(SQLSyntaxErrorException.class)
                .hasMessageContaining("line 2");
        assertFails("22012", () -> run(connection, "SELECT 1 / 0")).isInstanceOf(SQLDataException.class);
        assertFails("23502", () -> run(connection, "INSERT INTO t VALUES (NULL)"))
                .isInstanceOf(SQLIntegrityConstraintViolationException.class);
        assertFails("0A000", () -> connection.prepareCall("{call p()}"))
                .isInstanceOf(SQLFeatureNotSupportedException.class);
        assertFails("0A000", () -> first("SELECT 1").updateInt(1, 2));
    }

    @Test
    void escapesWork() throws SQLException {
        assertThat(
                        value(
                                connection,
                                "SELECT {fn UCASE(a.x)}, {d '2024-01-02'}, b.y FROM {oj (VALUES ('a_')) AS a(x) LEFT OUTER JOIN (VALUES ('b')) AS b(y) ON x = y} WHERE x LIKE 'a!_' {escape '!'} {limit 1}"))
                .isEqualTo("A_|2024-01-02|null");
    }

    @Test
    void anUnknownOptionFailsAndAnUnknownPropertyWarns() throws SQLException {
        assertFails("42704", () -> DriverManager.getConnection(url + "?treads=1"));
        Properties properties = new Properties();
        properties.putAll(
                Map.of("user", "ada", "password", "", "loginTimeoutOfATool", "it's a tool", "star_rewrite", "off"));
        try (Connection other = DriverManager.getConnection(url, properties)) {
            assertThat((Throwable) other.getWarnings()).hasMessageContaining("loginTimeoutOfATool");
            assertThat((Throwable) other.getWarnings().getNextWarning()).isNull();
            assertThat(other.getMetaData().getUserName()).isEqualTo("ada");
        }
        properties.put("star_rewrite", "perhaps");
        assertFails("22023", () -> DriverManager.getConnection(url, properties));
    }
}
