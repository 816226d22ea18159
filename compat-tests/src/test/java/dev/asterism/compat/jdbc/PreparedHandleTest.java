package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Description;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.GeneratedKeys;
import dev.asterism.jdbc.backend.Preparation;
import dev.asterism.jdbc.backend.Prepared;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.Session;
import dev.asterism.jdbc.backend.SqlType;
import dev.asterism.jdbc.connection.SessionConnection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a session offers a protocol, beyond what JDBC shows of it. */
class PreparedHandleTest extends OnBothUrls {
    private Session session;

    @BeforeEach
    void takeSession() throws SQLException {
        session = connection.unwrap(SessionConnection.class).session();
    }

    private Prepared prepare(String sql, Map<Integer, SqlType> types) {
        return session.prepare(new Preparation(sql, types, GeneratedKeys.NONE));
    }

    private static Result execute(Prepared prepared, Object... values) throws SQLException {
        return prepared.execute(Arrays.asList(values), ExecutionOptions.defaults());
    }

    private static List<SqlType> types(List<ResultColumn> columns) {
        return columns.stream().map(column -> column.type().kind()).toList();
    }

    @Test
    void aDeclaredTypeHoldsWhateverTheValue() throws SQLException {
        Prepared query =
                prepare("SELECT ?, ? / 2, ? = DATE '2024-02-29'", Map.of(0, SqlType.SMALLINT, 1, SqlType.DOUBLE));
        Description description = query.describe();
        assertThat(description.parameters())
                .extracting(ColumnType::kind)
                .containsExactly(SqlType.SMALLINT, SqlType.DOUBLE, SqlType.DATE);
        assertThat(types(description.columns())).containsExactly(SqlType.SMALLINT, SqlType.DOUBLE, SqlType.BOOLEAN);
        for (Object first : Arrays.asList("7", 7L, null)) {
            try (Result result = execute(query, first, 5, "2024-02-29")) {
                assertThat(types(result.columns())).isEqualTo(types(description.columns()));
                assertThat(result.next().columns().get(1).getDouble(0)).isEqualTo(2.5);
            }
        }
        assertFails("22003", () -> execute(query, 70_000, 5, null));
        assertFails("22P02", () -> execute(query, "seven", 5, null));
        assertFails("07001", () -> prepare("SELECT ?", Map.of(1, SqlType.DATE)).describe());

        for (SqlType type : SqlType.values()) {
            try (Result result = execute(prepare("SELECT ?", Map.of(0, type)), (Object) null)) {
                assertThat(types(result.columns()))
                        .containsExactly((type == SqlType.CHAR || type == SqlType.ENUM) ? SqlType.VARCHAR : type);
            }
        }
    }

    @Test
    void aBatchObeysDeclaredTypes() throws SQLException {
        run(connection, "CREATE TABLE t (a TEXT, b DECIMAL(5, 2))");
        Prepared insert =
                prepare("INSERT INTO t VALUES (CAST(? AS TEXT), ?)", Map.of(0, SqlType.INTEGER, 1, SqlType.DECIMAL));
        List<List<Object>> rows = List.of(Arrays.asList(null, null), List.of("007", "1.25"), List.of(8L, 3));
        assertThat(insert.executeBatch(rows, ExecutionOptions.defaults()).counts())
                .containsExactly(1L, 1L, 1L);
        assertThat(Sql.rows(connection, "SELECT * FROM t WHERE a IS NOT NULL ORDER BY a"))
                .containsExactly("7|1.25", "8|3.00");
    }

    @Test
    void descriptionsAndResultsTellTheirKind() throws SQLException {
        String script = """
                CREATE_TABLE: CREATE TABLE t (a INT)
                BEGIN: START TRANSACTION
                INSERT: WITH w AS (SELECT 1) INSERT INTO t SELECT * FROM w
                SAVEPOINT: SAVEPOINT s
                UPDATE: UPDATE t SET a = 2 RETURNING a
                ROLLBACK_TO_SAVEPOINT: ROLLBACK TO s
                COMMIT: COMMIT
                SELECT: /* DELETE */ VALUES (1)
                EXPLAIN: EXPLAIN ANALYZE DELETE FROM t
                CREATE_VIEW: CREATE VIEW v AS SELECT * FROM t
                DROP_VIEW: DROP VIEW v
                SHOW: SHOW TABLES
                """;
        for (String line : script.lines().toList()) {
            String[] parts = line.split(": ", 2);
            Prepared statement = prepare(parts[1], Map.of());
            assertThat(statement.describe().kind()).hasToString(parts[0]);
            try (Result result = execute(statement)) {
                assertThat(result.kind()).hasToString(parts[0]);
            }
        }
    }
}
