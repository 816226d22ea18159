package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Definitions that change beside other sessions. */
class ConcurrentDefinitionsTest extends OnBothUrls {
    private static final int SWAPS = 25;

    @Test
    void readersSeeTheOldModelOrTheNewDuringASwap() throws Exception {
        run(
                connection,
                "CREATE TABLE model AS SELECT 0 AS version FROM generate_series(1, 100)",
                "CREATE VIEW report AS SELECT version FROM model");
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger reads = new AtomicInteger();
        List<Future<Integer>> readers = new ArrayList<>();
        for (String relation : List.of("model", "report")) {
            readers.add(Sql.inBackground(() -> lastVersionSeen(relation, done, reads)));
        }
        try {
            for (int version = 1; version <= SWAPS; version++) {
                run(
                        connection,
                        "BEGIN",
                        "CREATE TABLE model_next AS SELECT %d AS version FROM generate_series(1, 100)"
                                .formatted(version),
                        "ALTER TABLE model RENAME TO model_old");
                int before = reads.get();
                Sql.await(() -> reads.get() > before + readers.size()
                        || readers.stream().anyMatch(Future::isDone));
                run(
                        connection,
                        "ALTER TABLE model_next RENAME TO model",
                        "CREATE VIEW report_next AS SELECT version FROM model",
                        "ALTER TABLE report RENAME TO report_old",
                        "ALTER TABLE report_next RENAME TO report",
                        "DROP TABLE model_old CASCADE",
                        "COMMIT");
            }
        } finally {
            done.set(true);
        }
        for (Future<Integer> reader : readers) {
            assertThat(reader.get()).isEqualTo(SWAPS);
        }
        assertThat(rows(connection, "SHOW TABLES")).containsExactly("model|BASE TABLE", "report|VIEW");
    }

    private int lastVersionSeen(String relation, AtomicBoolean done, AtomicInteger reads) throws SQLException {
        try (Connection reader = connect();
                PreparedStatement query =
                        reader.prepareStatement("SELECT min(version), max(version), count(*) FROM " + relation)) {
            int seen = 0;
            boolean last;
            do {
                last = done.get();
                try (ResultSet row = query.executeQuery()) {
                    assertThat(row.next()).isTrue();
                    assertThat(row.getInt(1)).isEqualTo(row.getInt(2)).isGreaterThanOrEqualTo(seen);
                    assertThat(row.getInt(3)).isEqualTo(100);
                    seen = row.getInt(1);
                }
                reads.incrementAndGet();
            } while (!last);
            return seen;
        }
    }

    /** Runs two statements side by side, in both orders. The later commit must fail, or both must succeed. */
    private void race(boolean conflicts, String one, String other) throws SQLException {
        for (List<String> order : List.of(List.of(one, other), List.of(other, one))) {
            run(
                    connection,
                    "DROP SCHEMA IF EXISTS public, moved CASCADE",
                    "CREATE SCHEMA public",
                    "CREATE SEQUENCE ticket",
                    "CREATE TABLE region (id INTEGER PRIMARY KEY)",
                    "CREATE TABLE customer (code INTEGER, live BOOLEAN, region INTEGER REFERENCES region ON UPDATE CASCADE)",
                    "CREATE UNIQUE INDEX ON customer (code) WHERE live",
                    "INSERT INTO region VALUES (1)",
                    "INSERT INTO customer VALUES (1, false, NULL)");
            try (Connection later = connect()) {
                run(later, "BEGIN", order.get(0));
                run(connection, order.get(1));
                if (conflicts) {
                    assertFails("40001", () -> run(later, "COMMIT"));
                } else {
                    run(later, "COMMIT");
                }
            }
        }
    }

    @Test
    void aPartialKeyHoldsAcrossCommits() throws SQLException {
        race(true, "INSERT INTO customer VALUES (2, true)", "INSERT INTO customer VALUES (2, true)");
        race(true, "UPDATE customer SET live = true", "INSERT INTO customer VALUES (1, true)");
        race(false, "INSERT INTO customer VALUES (2, true)", "INSERT INTO customer VALUES (2, false)");
        assertThat(value(connection, "SELECT count(*) FROM customer WHERE code = 2"))
                .isEqualTo("2");
    }

    @Test
    void nothingComesToDependOnWhatWasRenamedOrDropped() throws SQLException {
        race(true, "ALTER TABLE region RENAME TO area", "CREATE VIEW regions AS SELECT id FROM region");
        race(
                true,
                "ALTER TABLE region RENAME COLUMN id TO code",
                "CREATE FUNCTION top() RETURNS INTEGER RETURN (SELECT max(id) FROM region)");
        race(true, "ALTER SEQUENCE ticket RENAME TO turn", "CREATE TABLE queue (n BIGINT DEFAULT nextval('ticket'))");
        race(true, "DROP SEQUENCE ticket", "CREATE VIEW next AS SELECT nextval('ticket')");
        race(true, "DROP TABLE customer", "ALTER SEQUENCE ticket OWNED BY customer.code");
        race(true, "CREATE SEQUENCE taken", "CREATE TABLE taken (n INTEGER)");
        race(true, "UPDATE region SET id = 2", "INSERT INTO customer VALUES (3, true, 1)");
        race(true, "ALTER SCHEMA public RENAME TO moved", "CREATE FUNCTION one() RETURNS INTEGER RETURN 1");
    }

    @Test
    void sessionsShareASequenceAndEachHasItsOwnLastNumber() throws SQLException {
        run(
                connection,
                "CREATE SEQUENCE ticket",
                "CREATE TABLE queue (place SERIAL)",
                "BEGIN",
                "SELECT nextval('ticket')");
        try (Connection other = connect()) {
            assertThat(value(other, "SELECT nextval('ticket')")).isEqualTo("2");
            run(other, "INSERT INTO queue DEFAULT VALUES");
            assertThat(value(other, "SELECT lastval() || ' ' || currval('queue_place_seq')"))
                    .isEqualTo("1 1");
            other.setReadOnly(true);
            assertFails("25006", () -> value(other, "SELECT setval('ticket', 1)"));
        }
        assertThat(value(connection, "SELECT currval('ticket')")).isEqualTo("1");
    }
}
