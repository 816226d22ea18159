package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionsTest extends OnBothUrls {
    private static final String COUNT = "SELECT count(*) FROM t";

    @BeforeEach
    void createTable() throws SQLException {
        run(connection, "CREATE TABLE t (a INT PRIMARY KEY)");
    }

    @Test
    void othersSeeOnlyWhatIsCommitted() throws SQLException {
        try (Connection other = connect()) {
            connection.setAutoCommit(false);
            run(connection, "INSERT INTO t VALUES (1)");
            connection.rollback();
            run(connection, "INSERT INTO t VALUES (2)");
            assertThat(value(other, COUNT)).isEqualTo("0");
            connection.commit();
            connection.commit();
            run(connection, "INSERT INTO t VALUES (3)");
            connection.setAutoCommit(true);
            assertThat(rows(other, "SELECT a FROM t ORDER BY a")).containsExactly("2", "3");
        }
        assertFails("25P01", connection::commit);
    }

    @Test
    void closingRollsBack() throws SQLException {
        try (Connection other = connect()) {
            other.setAutoCommit(false);
            run(other, "INSERT INTO t VALUES (1)");
        }
        assertThat(value(connection, COUNT)).isEqualTo("0");
    }

    @Test
    void metadataJoinsATransactionWithoutEndingIt() throws SQLException {
        connection.setAutoCommit(false);
        run(connection, "CREATE TABLE u (a INT)");
        assertThat(rows(connection.getMetaData().getTables(null, null, "u", null)))
                .hasSize(1);
        connection.rollback();
        assertThat(rows(connection.getMetaData().getTables(null, null, "u", null)))
                .isEmpty();
    }

    @Test
    void savepointsUndoPartOfATransaction() throws SQLException {
        connection.setAutoCommit(false);
        Savepoint start = connection.setSavepoint();
        run(connection, "INSERT INTO t VALUES (1)");
        Savepoint named = connection.setSavepoint("a \"name\"; COMMIT");
        run(connection, "INSERT INTO t VALUES (2)");
        connection.rollback(named);
        assertThat(value(connection, COUNT)).isEqualTo("1");
        connection.releaseSavepoint(named);
        assertFails("3B001", () -> connection.rollback(named));
        connection.rollback(start);
        assertThat(value(connection, COUNT)).isEqualTo("0");
    }

    @Test
    void savepointsOfOneNameStayApart() throws SQLException {
        connection.setAutoCommit(false);
        Savepoint earlier = connection.setSavepoint("s");
        run(connection, "INSERT INTO t VALUES (1)");
        connection.setSavepoint("s");
        connection.rollback(earlier);
        assertThat(value(connection, COUNT)).isEqualTo("0");
    }

    @Test
    void aResultOutlivesItsTransaction() throws SQLException {
        connection.setAutoCommit(false);
        run(connection, "INSERT INTO t " + Sql.series(100_000));
        ResultSet overCommit = connection.createStatement().executeQuery("SELECT a FROM t");
        connection.commit();
        run(connection, "INSERT INTO t SELECT -a FROM t");
        ResultSet overRollback = connection.createStatement().executeQuery("SELECT a FROM t");
        connection.rollback();
        assertThat(rows(overCommit)).hasSize(100_000);
        assertThat(rows(overRollback)).hasSize(200_000);
    }

    @Test
    void readOnlyRefusesWrites() throws SQLException {
        connection.setReadOnly(true);
        assertFails("25006", () -> run(connection, "INSERT INTO t VALUES (1)"));
        connection.setReadOnly(false);
        run(connection, "INSERT INTO t VALUES (1)");
    }

    @Test
    void isolationIsRepeatableRead() throws SQLException {
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
        assertThat(connection.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
        assertFails("0A000", () -> connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE));
    }
}
