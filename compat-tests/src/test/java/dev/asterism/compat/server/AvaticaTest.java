package dev.asterism.compat.server;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The stock Avatica driver against our server. */
@ParameterizedClass
@ValueSource(strings = {"protobuf", "json"})
@Timeout(120)
class AvaticaTest {
    @Parameter
    String serialization;

    private LocalServer server;
    private Connection connection;

    @BeforeEach
    void open() throws SQLException, IOException {
        server = LocalServer.start();
        connection = DriverManager.getConnection(
                server.server().avaticaUrl().replace("protobuf", serialization), "ada", "secret");
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        server.close();
    }

    @Test
    void datesThatItsDriverWouldMisreadAreRefused() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String value : List.of("DATE 'infinity'", "TIMESTAMP '-infinity'", "DATE '9999-12-31' + 1")) {
                assertThatThrownBy(() -> statement.executeQuery("SELECT " + value))
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                refusal -> assertThat(refusal.getSQLState()).isEqualTo("22008"))
                        .hasMessageContaining("cast it to VARCHAR");
            }
        }
    }

    @Test
    void valuesGoBothWays() throws SQLException {
        run(
                connection,
                "CREATE TABLE t (a BOOLEAN, b TINYINT, c SMALLINT, d INT, e BIGINT, f REAL, g DOUBLE, h DECIMAL(30,3), i CHAR(3), j VARCHAR, k VARBINARY, l DATE, m TIME, n TIMESTAMP, o TIMESTAMP WITH TIME ZONE, p UUID)",
                "SET TIME ZONE 'UTC'");
        List<Object> values = List.of(
                true,
                (byte) -1,
                (short) -2,
                -3,
                Long.MIN_VALUE,
                0.1f,
                0.1,
                new BigDecimal("-12345678901234567890123.450"),
                "ab ",
                "é🌟",
                new byte[] {0, -1},
                Date.valueOf("1969-07-20"),
                Time.valueOf("20:17:40"),
                Timestamp.valueOf("1969-07-20 20:17:40.123"),
                "2024-01-02 03:04:05.000006+00",
                new UUID(1, 2).toString());
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO t VALUES (?" + ", ?".repeat(values.size() - 1) + ")")) {
            for (int index = 0; index < values.size(); index++) {
                insert.setObject(index + 1, values.get(index));
            }
            assertThat(insert.executeUpdate()).isEqualTo(1);
            insert.addBatch();
            for (int index = 0; index < values.size(); index++) {
                insert.setNull(index + 1, Types.NULL);
            }
            insert.addBatch();
            assertThat(insert.executeBatch()).containsExactly(1, 1);
        }
        ResultSet result = connection.createStatement().executeQuery("SELECT * FROM t ORDER BY a");
        for (int row = 0; row < 3; row++) {
            assertThat(result.next()).isTrue();
            for (int index = 0; index < values.size(); index++) {
                assertThat(result.getObject(index + 1)).isEqualTo(row < 2 ? values.get(index) : null);
            }
        }
    }

    @Test
    void aLongResultArrivesWholeOrFails() throws SQLException {
        assertThat(rows(connection, Sql.series(10_050))).hasSize(10_050).doesNotHaveDuplicates();
        assertThat(rows(connection, Sql.series(0))).isEmpty();
        assertThatThrownBy(() -> rows(connection, "SELECT 1 / (i - 20000) FROM generate_series(1, 20000) AS g(i)"))
                .hasStackTraceContaining("22012");
    }

    @Test
    void theFirstFrameIsNeverEverything() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            assertThat(statement.executeQuery(Sql.series(1_000_000_000_000L)).next())
                    .isTrue();
            statement.setMaxRows(3);
            assertThat(rows(statement.executeQuery(Sql.series(10)))).hasSize(3);
        }
    }

    @Test
    void errorsKeepTheirStateAndLeaveTheStackTraceBehind() {
        assertThatThrownBy(() -> connection.prepareStatement("SELEC")).hasFieldOrPropertyWithValue("SQLState", "42601");
        assertThatThrownBy(() -> run(connection, "SELECT nothing"))
                .hasFieldOrPropertyWithValue("SQLState", "42703")
                .hasMessageContaining("nothing")
                .extracting("stackTraces")
                .isEqualTo(List.of());
    }

    @Test
    void aPropertySetsTheTimeZoneAndASettingLimitsAStatement() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("time_zone", "Asia/Tokyo");
        try (Connection other = DriverManager.getConnection(server.server().avaticaUrl(), properties)) {
            assertThat(value(other, "SELECT CAST('2024-01-01 00:00:00+00' AS TIMESTAMP WITH TIME ZONE)"))
                    .isEqualTo("2024-01-01 09:00:00+09");
            run(other, "SET statement_timeout = '100ms'");
            assertThatThrownBy(() -> run(other, Sql.ENDLESS)).hasFieldOrPropertyWithValue("SQLState", "57014");
        }
    }

    @Test
    void anUnsetParameterIsAnError() throws SQLException {
        PreparedStatement select = connection.prepareStatement("SELECT CAST(? AS INT)");
        assertThatThrownBy(select::executeQuery).hasStackTraceContaining("Parameter 1 has no value");
    }

    @Test
    void transactionsAndModesWork() throws SQLException {
        assertThat(List.of(
                        connection.getAutoCommit(),
                        connection.isReadOnly(),
                        connection.getSchema(),
                        connection.getCatalog()))
                .containsExactly(true, false, "public", "asterism");
        run(connection, "CREATE TABLE t (a INT)");
        connection.setAutoCommit(false);
        run(connection, "INSERT INTO t VALUES (1)");
        connection.rollback();
        Statement batch = connection.createStatement();
        batch.addBatch("INSERT INTO t VALUES (2), (3)");
        assertThat(batch.executeBatch()).containsExactly(2);
        connection.commit();
        connection.setReadOnly(true);
        assertThatThrownBy(() -> run(connection, "DROP TABLE t")).hasFieldOrPropertyWithValue("SQLState", "25006");
        try (Connection ours = server.connect()) {
            assertThat(rows(ours, "SELECT a FROM t ORDER BY a")).containsExactly("2", "3");
        }
    }

    @Test
    void aRollbackThatComesTooLateSaysSo() throws SQLException {
        run(connection, "CREATE TABLE t (a INT)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (1)");
        connection.setAutoCommit(false);
        insert.executeUpdate();
        assertThatThrownBy(connection::rollback).hasMessageContaining("auto-committed");
    }

    @Test
    void metadataIsListed() throws SQLException {
        run(connection, "CREATE TABLE t (a INT NOT NULL)");
        DatabaseMetaData meta = connection.getMetaData();
        assertThat(rows(meta.getCatalogs())).containsExactly("asterism");
        assertThat(rows(meta.getSchemas(), "TABLE_SCHEM")).contains("public");
        assertThat(rows(meta.getTables(null, "public", null, null), "TABLE_NAME"))
                .containsExactly("t");
        assertThat(rows(meta.getTables(null, null, null, new String[] {"TABLE"}), "TABLE_NAME"))
                .containsExactly("t");
        assertThat(rows(meta.getColumns(null, null, "t", null), "COLUMN_NAME", "DATA_TYPE", "NULLABLE"))
                .containsExactly("a|4|0");
        assertThat(rows(meta.getTypeInfo(), "TYPE_NAME")).contains("UUID");
        assertThat(rows(meta.getTableTypes())).contains("VIEW");
        assertThat(meta.getNumericFunctions()).contains("SQRT");
    }
}
