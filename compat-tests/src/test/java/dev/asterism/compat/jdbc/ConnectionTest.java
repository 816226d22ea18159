package dev.asterism.compat.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.jdbc.AsterismDataSource;
import dev.asterism.jdbc.Driver;
import dev.asterism.jdbc.ErrorPosition;
import dev.asterism.planner.limit.Limit;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class ConnectionTest extends OnBothUrls {
    @Test
    void aDataSourceConnects() throws SQLException {
        AsterismDataSource source = new AsterismDataSource();
        Sql.assertFails("08001", source::getConnection);
        source.setUrl(url);
        source.setUser("ada");
        source.setProperty("ApplicationName", "it's a tool");
        try (Connection usual = source.getConnection();
                Connection named = source.getConnection("grace", "unused")) {
            assertThat(Sql.value(usual, "SELECT current_user")).isEqualTo("ada");
            assertThat(Sql.value(named, "SELECT current_user")).isEqualTo("grace");
            assertThat(Sql.value(usual, "SHOW application_name")).isEqualTo("it's a tool");
        }
    }

    @Test
    void propertiesAreDescribedWithoutPasswords() throws SQLException {
        assertThat(new Driver().getPropertyInfo(url + "?password=secret&ssl=true", new Properties()))
                .allMatch(info -> info.description != null && !"secret".equals(info.value))
                .anyMatch(info -> info.name.equals("password"))
                .anyMatch(info -> info.name.equals("ssl") && info.value.equals("true"));
        Sql.assertFails("22023", () -> DriverManager.getConnection(url + "?network_timeout=soon"));
        try (Connection limited = DriverManager.getConnection(url + "?network_timeout=70")) {
            assertThat(limited.getNetworkTimeout()).isEqualTo(70_000);
        }
    }

    @Test
    void aKindOfResultThatDoesNotExistGivesTheNearestAndAWarning() throws SQLException {
        try (Statement statement =
                connection.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE)) {
            ResultSet rows = statement.executeQuery("SELECT 1");
            assertThat(rows.getType()).isEqualTo(ResultSet.TYPE_SCROLL_INSENSITIVE);
            assertThat(rows.getConcurrency()).isEqualTo(ResultSet.CONCUR_READ_ONLY);
            assertThat((Iterable<Throwable>) connection.getWarnings()).hasSize(2);
            connection.clearWarnings();
            assertThat((Throwable) connection.getWarnings()).isNull();
        }
    }

    @Test
    void aCommitClosesOnlyTheResultsThatAskedForIt() throws SQLException {
        connection.setAutoCommit(false);
        try (Statement holding = connection.createStatement();
                PreparedStatement closing = connection.prepareStatement(
                        Sql.series(100_000),
                        ResultSet.TYPE_FORWARD_ONLY,
                        ResultSet.CONCUR_READ_ONLY,
                        ResultSet.CLOSE_CURSORS_AT_COMMIT)) {
            ResultSet held = holding.executeQuery(Sql.series(100_000));
            ResultSet closed = closing.executeQuery();
            assertThat(closed.getHoldability()).isEqualTo(ResultSet.CLOSE_CURSORS_AT_COMMIT);
            connection.commit();
            assertThat(closed.isClosed()).isTrue();
            assertThat(Sql.rows(held)).hasSize(100_000);
            assertThat(Sql.rows(closing.executeQuery())).hasSize(100_000);
        }
    }

    @Test
    void halfASurrogatePairIsRefused() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT ?")) {
            query.setString(1, "a\uD800");
            Sql.assertFails("22021", query::executeQuery);
        }
        Sql.assertFails("22021", () -> Sql.run(connection, "SELECT '\uDC00'"));
    }

    @Test
    void anErrorKnowsItsPlace() {
        assertThatThrownBy(() -> Sql.run(connection, "SELECT 1,\n  nothing"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(ErrorPosition.of(e)).contains(new ErrorPosition(2, 3)));
        assertThatThrownBy(() ->
                        Sql.run(connection, "SELECT CAST(t AS INT) FROM (VALUES (' at line 1, column 2')) AS v(t)"))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(ErrorPosition.of(e)).isEmpty());
    }

    @Test
    void aSchemaMayHaveAnyName() throws SQLException {
        Sql.run(connection, "CREATE SCHEMA \"it's \"\"odd\"\"\"");
        connection.setSchema("it's \"odd\"");
        assertThat(connection.getSchema()).isEqualTo("it's \"odd\"");
    }

    @Test
    void metadataKnowsFunctionsIdentitiesAndTemporaryTables() throws SQLException {
        Sql.run(connection, "CREATE TEMPORARY TABLE \"t\\\" (id INT GENERATED ALWAYS AS IDENTITY, a INT)");
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(Sql.rows(metadata.getFunctions(null, null, "ro%"), "FUNCTION_NAME", "REMARKS"))
                .containsExactly(
                        "round|scalar function",
                        "row_number|window function",
                        "row_security_active|scalar function",
                        "row_to_json|scalar function");
        assertThat(Sql.rows(metadata.getFunctions(null, "public", "%"))).isEmpty();
        assertThat(Sql.rows(metadata.getColumns(null, null, "t\\", null), "IS_AUTOINCREMENT"))
                .containsExactly("YES", "NO");
        assertThat(Sql.rows(metadata.getTableTypes()))
                .containsAll(Sql.rows(metadata.getTables(null, null, "%", null), "TABLE_TYPE"));
    }

    @Test
    void metadataTellsThePlannersLimits() throws SQLException {
        DatabaseMetaData metadata = connection.getMetaData();
        assertThat(metadata.getMaxColumnsInTable())
                .isEqualTo(metadata.getMaxColumnsInSelect())
                .isEqualTo(Limit.COLUMNS.most());
        assertThat(metadata.getMaxTablesInSelect()).isEqualTo(Limit.JOINED_TABLES.most());
        assertThat(metadata.getMaxStatementLength()).isEqualTo(Limit.SQL_LENGTH.most());
    }
}
