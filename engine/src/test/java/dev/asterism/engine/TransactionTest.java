package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionTest {
    private final String url = "mem:" + UUID.randomUUID();
    private Sql one;
    private Sql other;

    @BeforeEach
    void open() throws SQLException {
        one = Sql.open(url);
        other = Sql.open(url);
        one.run("CREATE TABLE t (a INTEGER PRIMARY KEY)");
    }

    @AfterEach
    void close() throws SQLException {
        one.close();
        other.close();
    }

    @Test
    void changesAreSeenByOthersOnlyAfterTheCommit() throws SQLException {
        one.connection().setAutoCommit(false);
        one.run("INSERT INTO t VALUES (1)", "CREATE TABLE u AS SELECT * FROM t");
        assertThat(other.rows("SELECT * FROM t")).isEmpty();
        other.fails("42P01", "SELECT * FROM u");
        one.connection().commit();
        assertThat(other.rows("SELECT * FROM t JOIN u USING (a)")).containsExactly("1");
    }

    @Test
    void aTransactionKeepsTheSnapshotOfItsFirstRead() throws SQLException {
        one.run("BEGIN");
        other.run("INSERT INTO t VALUES (1)");
        assertThat(one.rows("SELECT * FROM t")).containsExactly("1");
        other.run("INSERT INTO t VALUES (2)");
        assertThat(one.rows("SELECT * FROM t")).containsExactly("1");
    }

    @Test
    void theLaterOfTwoClashingCommitsFailsAndItsSessionGoesOn() throws SQLException {
        one.run("BEGIN", "INSERT INTO t VALUES (1), (2)");
        other.run("INSERT INTO t VALUES (1)");
        one.fails("40001", "COMMIT");
        one.run("INSERT INTO t VALUES (3)");
        assertThat(other.rows("SELECT * FROM t ORDER BY a")).containsExactly("1", "3");
    }

    @Test
    void racingAutoCommitWritesSeeNoConflict() throws Exception {
        Callable<Integer> writer = () -> {
            int inserted = 0;
            try (Sql sql = Sql.open(url)) {
                for (int key = 0; key < 100; key++) {
                    try {
                        sql.run(
                                "CREATE TABLE IF NOT EXISTS u" + key / 10 + " (a INTEGER)",
                                "INSERT INTO t VALUES (" + key + ")");
                        inserted++;
                    } catch (SQLException taken) {
                        assertThat(taken.getSQLState()).as("%s", taken).isEqualTo("23505");
                    }
                }
            }
            return inserted;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        int inserted = 0;
        for (Future<Integer> count : threads.invokeAll(Collections.nCopies(4, writer))) {
            inserted += count.get();
        }
        threads.shutdown();
        assertThat(inserted).isEqualTo(100);
        assertThat(one.rows("SELECT count(*) FROM t")).containsExactly("100");
    }

    @Test
    void racingAutoCommitUpsertsLoseNothing() throws Exception {
        one.run("CREATE TABLE hits (id INTEGER PRIMARY KEY, n INTEGER)");
        Callable<Boolean> writer = () -> {
            try (Sql sql = Sql.open(url)) {
                for (int i = 0; i < 50; i++) {
                    sql.rows(
                            "INSERT INTO hits VALUES (1, 1) ON CONFLICT (id) DO UPDATE SET n = hits.n + 1 RETURNING n");
                    sql.run("UPDATE hits SET n = n + 1");
                }
            }
            return true;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        for (Future<Boolean> done : threads.invokeAll(Collections.nCopies(4, writer))) {
            done.get();
        }
        threads.shutdown();
        assertThat(one.rows("SELECT n FROM hits")).containsExactly("400");
    }

    @Test
    void aChangeOfTypeConflictsWithAWriteToItsTableOrAChild() throws SQLException {
        one.run("INSERT INTO t VALUES (1)", "CREATE TABLE child (a INTEGER REFERENCES t)");
        one.run("BEGIN", "ALTER TABLE t ALTER COLUMN a TYPE BIGINT");
        other.run("INSERT INTO t VALUES (2)");
        one.fails("40001", "COMMIT");
        one.run("BEGIN", "ALTER TABLE t ALTER COLUMN a TYPE BIGINT USING a + 10");
        other.run("INSERT INTO child VALUES (1)");
        one.fails("40001", "COMMIT");
    }

    @Test
    void aNewCheckConflictsWithAWriteThatDidNotSeeIt() throws SQLException {
        one.run("BEGIN", "ALTER TABLE t ADD CHECK (a > 0)");
        other.run("INSERT INTO t VALUES (-1)");
        one.fails("40001", "COMMIT");
        other.run("DELETE FROM t", "BEGIN", "INSERT INTO t VALUES (-1)");
        one.run("ALTER TABLE t ADD CHECK (a > 0)");
        other.fails("40001", "COMMIT");
    }

    @Test
    void explainAnalyzeCarriesOutAWrite() throws SQLException {
        one.rows("EXPLAIN INSERT INTO t VALUES (1)");
        assertThat(one.rows("EXPLAIN ANALYZE INSERT INTO t VALUES (2)").get(0)).startsWith("WriteExec t");
        assertThat(other.rows("SELECT a FROM t")).containsExactly("2");
    }

    @Test
    void aSessionCanBeMadeReadOnly() throws SQLException {
        one.run("SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY");
        one.fails("25006", "DELETE FROM t RETURNING a");
        one.fails("25006", "EXPLAIN ANALYZE DELETE FROM t");
        one.run("BEGIN", "SET TRANSACTION READ WRITE", "INSERT INTO t VALUES (1)", "COMMIT");
        one.fails("25006", "TRUNCATE t");
    }

    @Test
    void aReadOnlyConnectionCannotWrite() throws SQLException {
        one.connection().setReadOnly(true);
        for (String write : List.of("INSERT INTO t VALUES (1)", "DROP TABLE t", "COPY t FROM 'x'", "VACUUM")) {
            one.fails("25006", write);
        }
        assertThat(one.rows("SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void twoUncommittedTablesOfOneNameShareNoPlan() throws SQLException {
        one.run("BEGIN", "CREATE TABLE u (a INTEGER)", "INSERT INTO u VALUES (1)");
        other.run("BEGIN", "CREATE TABLE u (b TEXT, a TEXT)", "INSERT INTO u VALUES ('b', 'a')");
        assertThat(one.rows("SELECT * FROM u")).containsExactly("1");
        assertThat(other.rows("SELECT * FROM u")).containsExactly("b|a");
    }

    @Test
    void aLongStatementGetsThroughBesideManyShortOnes() throws Exception {
        one.run(
                "CREATE TABLE counts (id INTEGER PRIMARY KEY, n INTEGER)",
                "INSERT INTO counts SELECT i, 0 FROM generate_series(1, 50000) AS g (i)");
        AtomicBoolean done = new AtomicBoolean();
        CountDownLatch started = new CountDownLatch(1);
        FutureTask<Integer> shortWrites = new FutureTask<>(() -> {
            int count = 0;
            for (; !done.get(); count++) {
                other.run("UPDATE counts SET n = n + 1 WHERE id = 1");
                started.countDown();
            }
            return count;
        });
        new Thread(shortWrites).start();
        try {
            assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
            one.run("CREATE INDEX ON counts (n, id)", "UPDATE counts SET n = n + 1");
        } finally {
            done.set(true);
        }
        int total = 50000 + shortWrites.get();
        assertThat(one.rows("SELECT sum(n) FROM counts")).containsExactly(String.valueOf(total));
    }

    @Test
    void twoTransactionsCannotGiveOneNameToTwoIndexes() throws SQLException {
        one.run("CREATE TABLE u (a INTEGER)", "BEGIN", "CREATE INDEX by_a ON t (a)");
        other.run("CREATE INDEX BY_A ON u (a)");
        one.fails("40001", "COMMIT");
    }

    @Test
    void twoTransactionsCannotMakeViewsReadEachOther() throws SQLException {
        one.run("CREATE VIEW v AS SELECT 1 AS a", "CREATE VIEW w AS SELECT 2 AS a");
        one.run("BEGIN", "CREATE OR REPLACE VIEW v AS SELECT a FROM w");
        other.run("CREATE OR REPLACE VIEW w AS SELECT a FROM v");
        one.fails("40001", "COMMIT");
        assertThat(one.rows("SELECT a FROM w")).containsExactly("1");
    }

    @Test
    void aTransactionOutlastsManyFailuresAndChangesOfOneRow() throws SQLException {
        try (Sql tiny = Sql.open("mem:?block_rows=8")) {
            tiny.run("CREATE TABLE u (a INTEGER PRIMARY KEY, n INTEGER)", "BEGIN", "INSERT INTO u VALUES (0, 0)");
            for (int round = 1; round <= 12; round++) {
                for (int failure = 0; failure < round; failure++) {
                    tiny.fails("23505", "INSERT INTO u VALUES (0, -1)");
                }
                tiny.run("UPDATE u SET n = n + 1 WHERE a = 0", "INSERT INTO u VALUES (" + round + ", 0)");
            }
            tiny.run("COMMIT");
            assertThat(tiny.rows("SELECT count(*), sum(a), sum(n) FROM u")).containsExactly("13|78|12");
        }
    }
}
