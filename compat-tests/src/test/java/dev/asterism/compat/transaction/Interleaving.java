package dev.asterism.compat.transaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.oracle.Oracle;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * One seeded history of several sessions, taking turns on one thread, with checkpoints, compaction and reopening
 * between their steps.
 *
 * <p>Each session has an H2 database of its own, filled with the committed rows when its snapshot is taken, which says
 * what each statement must do. A commit must succeed exactly when the rows that it changed are still current and H2's
 * constraints accept the outcome.
 */
final class Interleaving implements AutoCloseable {
    private static final int SESSIONS = 3;

    private final Random random;
    private final Workload workload;
    private final String url;
    private final List<String> schema;
    private final List<Session> sessions = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final Map<String, Integer> events;
    private final Connection judge;
    private Connection keeper;
    private Ledger committed;

    /** Counts what happens in {@code events}. */
    Interleaving(long seed, Path folder, Map<String, Integer> events) throws SQLException {
        this.events = events;
        random = new Random(seed);
        workload = new Workload(random);
        url = "jdbc:asterism:file:%s?block_rows=%d&extent_rows=%d&batch_rows=%d&threads=%d"
                .formatted(
                        folder,
                        1 + random.nextInt(3),
                        3 + random.nextInt(8),
                        2 + random.nextInt(6),
                        1 + random.nextInt(3));
        schema = Ledger.schema(List.of("CASCADE", "SET NULL", "RESTRICT").get(random.nextInt(3)));
        keeper = DriverManager.getConnection(url);
        for (String sql : schema) {
            maintain(sql);
        }
        if (random.nextBoolean()) {
            // It answers one of the workload's queries, and must change no outcome.
            maintain(
                    "CREATE MATERIALIZED VIEW totals AS SELECT code, SUM(child.amount) FROM child JOIN parent ON parent_id = parent.id GROUP BY code");
        }
        committed = Ledger.read(keeper);
        judge = newOracle();
        for (int i = 0; i < SESSIONS; i++) {
            sessions.add(new Session("session " + i));
        }
    }

    /** Every step so far, to replay a failure by hand. */
    String history() {
        return url + "\n" + String.join("\n", history);
    }

    void step() throws SQLException {
        int choice = random.nextInt(100);
        if (choice < 4) {
            maintain("CHECKPOINT");
        } else if (choice < 8) {
            maintain("VACUUM");
        } else if (choice < 9) {
            reopen();
        } else {
            sessions.get(random.nextInt(SESSIONS)).step();
        }
    }

    /** Closes every connection, which rolls back what is open, and opens the folder again. */
    void reopen() throws SQLException {
        note("all", "reopen");
        for (Session session : sessions) {
            session.ours.close();
        }
        keeper.close();
        keeper = DriverManager.getConnection(url);
        for (Session session : sessions) {
            session.connect();
        }
        assertThat(Ledger.read(keeper)).isEqualTo(committed);
    }

    @Override
    public void close() throws SQLException {
        for (Session session : sessions) {
            session.ours.close();
            session.oracle.close();
        }
        keeper.close();
        judge.close();
    }

    private void maintain(String sql) throws SQLException {
        note("keeper", sql);
        try (Statement statement = keeper.createStatement()) {
            statement.execute(sql);
        }
    }

    private void note(String who, String what) {
        history.add(who + ": " + what);
        events.merge(what.split(" ", 2)[0], 1, Integer::sum);
    }

    private Connection newOracle() throws SQLException {
        Connection oracle = Oracle.H2.open();
        try (Statement statement = oracle.createStatement()) {
            statement.execute(String.join(";", schema));
        }
        oracle.setAutoCommit(false);
        return oracle;
    }

    /** The count of rows, or the class of the SQLSTATE, since a statement may break several constraints at once. */
    private static String outcome(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            return statement.executeUpdate(sql) + " rows";
        } catch (SQLException e) {
            return e.getSQLState().startsWith("23") ? "refused" : e.getSQLState() + " " + e.getMessage();
        }
    }

    private final class Session {
        private final String name;
        private final Connection oracle = newOracle();

        /** Ours, then the oracle's. */
        private final List<List<Savepoint>> savepoints = new ArrayList<>();

        private Connection ours;

        /** Null outside a transaction. */
        private Ledger snapshot;

        Session(String name) throws SQLException {
            this.name = name;
            connect();
        }

        void connect() throws SQLException {
            ours = DriverManager.getConnection(url);
            snapshot = null;
        }

        void step() throws SQLException {
            if (snapshot == null) {
                start();
                return;
            }
            switch (random.nextInt(14)) {
                case 0, 1, 2 -> commit();
                case 3 -> {
                    note(name, "ROLLBACK");
                    ours.rollback();
                    end();
                }
                case 4, 5 -> useSavepoint();
                case 6, 7 -> query();
                default -> write();
            }
        }

        /** A write that commits by itself, or the first statement of a transaction. */
        private void start() throws SQLException {
            assertThat(committed.copyTo(oracle)).isTrue();
            if (random.nextBoolean()) {
                write();
                committed = Ledger.read(oracle);
            } else {
                note(name, "BEGIN");
                ours.setAutoCommit(false);
                snapshot = committed;
                savepoints.clear();
                query();
            }
        }

        private void write() throws SQLException {
            Workload.Sql sql = workload.write();
            note(name, sql.ours());
            String outcome = outcome(ours, sql.ours());
            note(name, outcome.equals("refused") ? outcome : "changed " + outcome);
            assertThat(outcome).isEqualTo(outcome(oracle, sql.h2()));
            assertThat(Ledger.read(ours)).isEqualTo(Ledger.read(oracle));
        }

        private void query() throws SQLException {
            String sql = workload.query();
            note(name, sql);
            assertThat(Answer.of(ours, sql).differenceInAnyOrder(Answer.of(oracle, sql)))
                    .isEmpty();
        }

        private void useSavepoint() throws SQLException {
            if (savepoints.isEmpty() || random.nextInt(3) == 0) {
                note(name, "SAVEPOINT " + savepoints.size());
                savepoints.add(List.of(ours.setSavepoint(), oracle.setSavepoint()));
                return;
            }
            int target = random.nextInt(savepoints.size());
            note(name, "back to savepoint " + target);
            ours.rollback(savepoints.get(target).get(0));
            oracle.rollback(savepoints.get(target).get(1));
            savepoints.subList(target + 1, savepoints.size()).clear();
            assertThat(Ledger.read(ours)).isEqualTo(Ledger.read(oracle));
        }

        private void commit() throws SQLException {
            Optional<Ledger> merged = committed.with(snapshot, Ledger.read(oracle));
            if (merged.isPresent() && merged.get().copyTo(judge)) {
                note(name, "COMMIT");
                ours.commit();
                committed = merged.get();
            } else {
                note(name, merged.isPresent() ? "clash of keys at commit" : "conflict over a row at commit");
                assertThatThrownBy(ours::commit)
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                e -> assertThat(e.getSQLState()).isEqualTo("40001"));
            }
            end();
        }

        private void end() throws SQLException {
            ours.setAutoCommit(true);
            snapshot = null;
            assertThat(Ledger.read(ours)).isEqualTo(committed);
        }
    }
}
