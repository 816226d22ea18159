package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AdvisoryLocksTest extends OnBothUrls {
    private Connection other;

    @BeforeEach
    void connectAnother() throws SQLException {
        other = connect();
    }

    @AfterEach
    void closeTheOther() throws SQLException {
        other.close();
    }

    private boolean isFree(String key) throws SQLException {
        return value(other, "SELECT pg_try_advisory_xact_lock(" + key + ")").equals("true");
    }

    @Test
    void aLockLastsUntilEachTakingIsUndone() throws SQLException {
        run(connection, "BEGIN", "SELECT pg_advisory_lock(7)", "SELECT pg_advisory_lock(7)", "ROLLBACK");
        assertThat(isFree("0, 7")).isTrue();
        assertThat(value(other, "SELECT pg_advisory_unlock(7)")).isEqualTo("false");
        assertThat(value(connection, "SELECT pg_advisory_unlock(7)")).isEqualTo("true");
        assertThat(isFree("7")).isFalse();
        assertThat(value(connection, "SELECT pg_advisory_unlock(7)")).isEqualTo("true");
        assertThat(isFree("7")).isTrue();
        assertThat(value(connection, "SELECT pg_try_advisory_lock(7), pg_try_advisory_lock(NULL)"))
                .isEqualTo("true|null");
        connection.close();
        assertThat(isFree("7")).isTrue();
    }

    @Test
    void aTransactionsLockEndsWithIt() throws SQLException {
        run(connection, "BEGIN", "SELECT pg_advisory_xact_lock(1, 2)", "SELECT pg_advisory_unlock_all()");
        assertThat(isFree("1, 2")).isFalse();
        run(connection, "COMMIT", "BEGIN", "SELECT pg_advisory_xact_lock(3)");
        assertThat(isFree("1, 2")).isTrue();
    }

    @Test
    void sharedLocksKeepOutOnlyExclusiveOnes() throws SQLException {
        run(connection, "SELECT pg_advisory_lock_shared(1), pg_advisory_lock(2)");
        assertThat(
                        value(
                                other,
                                "SELECT pg_try_advisory_lock_shared(1), pg_try_advisory_lock(1), pg_try_advisory_lock_shared(2)"))
                .isEqualTo("true|false|false");
    }

    @Test
    void aWaitEndsWithATimeoutADeadlockOrTheLock() throws Exception {
        run(connection, "SELECT pg_advisory_lock(1)");
        run(other, "SELECT pg_advisory_lock(2)", "SET statement_timeout = 50");
        assertFails("57014", () -> value(other, "SELECT pg_advisory_lock(1)"));
        run(other, "RESET statement_timeout");

        Future<String> first = Sql.inBackground(() -> takeOrGiveUp(connection, 2));
        assertThat(List.of(takeOrGiveUp(other, 1), first.get())).containsExactlyInAnyOrder("taken", "40P01");
    }

    private static String takeOrGiveUp(Connection session, int key) throws SQLException {
        try {
            value(session, "SELECT pg_advisory_lock(" + key + ")");
            return "taken";
        } catch (SQLException failure) {
            run(session, "SELECT pg_advisory_unlock_all()");
            return failure.getSQLState();
        }
    }

    @Test
    void aSessionsLocksAreBounded() throws SQLException {
        String take = "SELECT count(pg_advisory_lock(i)) FROM generate_series(1, %d) AS g(i)";
        assertThat(value(connection, take.formatted(10_000))).isEqualTo("10000");
        assertFails("54000", () -> value(connection, take.formatted(10_001)));
    }
}
