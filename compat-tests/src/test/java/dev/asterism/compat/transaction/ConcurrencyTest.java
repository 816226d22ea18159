package dev.asterism.compat.transaction;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads that race through JDBC on one database with tiny extents. What is asserted holds under any schedule. */
class ConcurrencyTest {
    private static final int WRITERS = 8;
    private static final int ACCOUNTS = 50;
    private static final long OPENING_BALANCE = 100;
    private static final int ROUNDS = 60;

    @TempDir
    Path folder;

    /** One thread's work, on a connection of its own. */
    private interface Actor {
        void act(Connection connection) throws Exception;
    }

    @Test
    void transfersKeepTheTotal() throws Exception {
        AtomicInteger attempts = new AtomicInteger(600);
        transfer(() -> attempts.getAndDecrement() > 0);
    }

    @Test
    @Tag("long")
    void aMinuteOfTransfersKeepsTheTotal() throws Exception {
        long start = System.nanoTime();
        transfer(() -> System.nanoTime() - start < TimeUnit.MINUTES.toNanos(1));
    }

    @Test
    void oneOfTheInsertsOfAKeyWins() throws Exception {
        try (Connection keeper = connect()) {
            execute(keeper, "CREATE TABLE claim (id INTEGER PRIMARY KEY, name VARCHAR UNIQUE, writer INTEGER)");
            CyclicBarrier together = new CyclicBarrier(WRITERS);
            AtomicIntegerArray winners = new AtomicIntegerArray(ROUNDS);
            List<Actor> writers = new ArrayList<>();
            for (int i = 1; i <= WRITERS; i++) {
                int writer = i;
                writers.add(connection -> {
                    connection.setAutoCommit(writer % 2 == 0);
                    for (int round = 0; round < ROUNDS; round++) {
                        together.await();
                        // The rounds contend in turn for the primary key and for the unique name.
                        int id = WRITERS * round + (round % 2 == 0 ? 0 : writer - 1);
                        String name = round % 2 == 0 ? round + " by " + writer : "name " + round;
                        if (attempt(
                                connection,
                                "23505",
                                "INSERT INTO claim VALUES (%d, '%s', %d)".formatted(id, name, writer))) {
                            assertThat(winners.getAndSet(round, writer))
                                    .as("an earlier winner of round %d", round)
                                    .isZero();
                        }
                    }
                });
            }
            race(writers, List.of(connection -> execute(connection, "VACUUM")));
            assertThat(numbers(keeper, "SELECT writer FROM claim ORDER BY id"))
                    .isEqualTo(IntStream.range(0, ROUNDS)
                            .mapToObj(round -> (long) winners.get(round))
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"RESTRICT", "CASCADE", "SET NULL"})
    void deletingAParentLeavesNoOrphan(String action) throws Exception {
        String orphans =
                "SELECT id FROM child WHERE parent_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM parent WHERE parent.id = parent_id)";
        try (Connection keeper = connect()) {
            execute(keeper, "CREATE TABLE parent (id INTEGER PRIMARY KEY)");
            execute(
                    keeper,
                    "CREATE TABLE child (id INTEGER, parent_id INTEGER REFERENCES parent ON DELETE " + action + ")");
            execute(keeper, "INSERT INTO parent SELECT n FROM generate_series(1, %d) AS s (n)".formatted(ROUNDS));
            CyclicBarrier together = new CyclicBarrier(2);
            Set<Long> deleted = ConcurrentHashMap.newKeySet();
            Set<Long> inserted = ConcurrentHashMap.newKeySet();
            race(
                    List.of(
                            eachRound(together, 2, "DELETE FROM parent WHERE id = #", deleted),
                            eachRound(together, 3, "INSERT INTO child VALUES (#, #)", inserted)),
                    List.of(
                            connection -> execute(connection, "VACUUM"),
                            connection ->
                                    assertThat(numbers(connection, orphans)).isEmpty()));

            assertThat(numbers(keeper, orphans)).isEmpty();
            assertThat(numbers(keeper, "SELECT id FROM parent"))
                    .hasSize(ROUNDS - deleted.size())
                    .noneMatch(deleted::contains);
            assertThat(Stream.concat(deleted.stream(), inserted.stream()).distinct())
                    .as("rounds with a winner")
                    .hasSize(ROUNDS);
            if (action.equals("CASCADE")) {
                inserted.removeAll(deleted);
            }
            assertThat(numbers(keeper, "SELECT id FROM child")).containsExactlyInAnyOrderElementsOf(inserted);
        }
    }

    /** Runs a statement with each round's number for {@code #}, in auto-commit mode in every {@code period}th round. */
    private static Actor eachRound(CyclicBarrier together, int period, String sql, Set<Long> won) {
        return connection -> {
            for (long round = 1; round <= ROUNDS; round++) {
                connection.setAutoCommit(round % period == 0);
                together.await();
                if (attempt(connection, "23503", sql.replace("#", Long.toString(round)))) {
                    won.add(round);
                }
            }
        };
    }

    private void transfer(BooleanSupplier goOn) throws Exception {
        AtomicLongArray gains = new AtomicLongArray(ACCOUNTS);
        AtomicLong commits = new AtomicLong();
        try (Connection keeper = connect()) {
            execute(keeper, "CREATE TABLE account (id INTEGER PRIMARY KEY, balance BIGINT CHECK (balance >= 0))");
            execute(keeper, "CREATE TABLE transfer (source INTEGER, target INTEGER, amount BIGINT)");
            execute(
                    keeper,
                    "INSERT INTO account SELECT n - 1, %d FROM generate_series(1, %d) AS s (n)"
                            .formatted(OPENING_BALANCE, ACCOUNTS));
            List<Actor> writers = IntStream.range(0, WRITERS)
                    .mapToObj(seed -> transferring(new Random(seed), goOn, gains, commits))
                    .toList();
            race(
                    writers,
                    List.of(
                            ConcurrencyTest::audit,
                            ConcurrencyTest::audit,
                            connection -> execute(connection, "VACUUM")));
        }
        try (Connection reopened = connect()) {
            audit(reopened);
            assertThat(commits).hasPositiveValue();
            assertThat(numbers(reopened, "SELECT COUNT(*) FROM transfer")).containsExactly(commits.get());
            assertThat(numbers(reopened, "SELECT balance FROM account ORDER BY id"))
                    .isEqualTo(IntStream.range(0, ACCOUNTS)
                            .mapToObj(id -> OPENING_BALANCE + gains.get(id))
                            .toList());
        }
    }

    private static Actor transferring(Random random, BooleanSupplier goOn, AtomicLongArray gains, AtomicLong commits) {
        return connection -> {
            connection.setAutoCommit(false);
            while (goOn.getAsBoolean()) {
                int source = random.nextInt(ACCOUNTS);
                int target = random.nextInt(ACCOUNTS);
                int amount = 1 + random.nextInt(60);
                if (attempt(
                        connection,
                        "23514",
                        "UPDATE account SET balance = balance + %d WHERE id = %d".formatted(amount, target),
                        "INSERT INTO transfer VALUES (%d, %d, %d)".formatted(source, target, amount),
                        "UPDATE account SET balance = balance - %d WHERE id = %d".formatted(amount, source))) {
                    gains.addAndGet(source, -amount);
                    gains.addAndGet(target, amount);
                    commits.incrementAndGet();
                }
            }
        };
    }

    /** In one snapshot the total is whole, and a second statement finds the transfers that explain each balance. */
    private static void audit(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        List<Long> balances = numbers(connection, "SELECT balance FROM account ORDER BY id");
        assertThat(balances.stream().mapToLong(Long::longValue).sum()).isEqualTo(ACCOUNTS * OPENING_BALANCE);
        String explained = """
                SELECT SUM(change) FROM (
                    SELECT id, %d AS change FROM account
                    UNION ALL SELECT target, amount FROM transfer
                    UNION ALL SELECT source, -amount FROM transfer) AS changes
                GROUP BY id ORDER BY id""".formatted(OPENING_BALANCE);
        assertThat(numbers(connection, explained)).isEqualTo(balances);
        connection.commit();
    }

    /** Runs one transaction. False when it lost a conflict or broke the one constraint that it may. */
    private static boolean attempt(Connection connection, String violation, String... statements) throws SQLException {
        try {
            for (String sql : statements) {
                execute(connection, sql);
            }
            if (!connection.getAutoCommit()) {
                connection.commit();
            }
            return true;
        } catch (SQLException e) {
            boolean conflict = !connection.getAutoCommit() && e.getSQLState().equals("40001");
            if (!conflict && !e.getSQLState().equals(violation)) {
                throw e;
            }
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            return false;
        }
    }

    /** Runs each racer once, and each bystander again and again until the racers end. The first failure ends all. */
    private void race(List<Actor> racers, List<Actor> bystanders) throws InterruptedException, ExecutionException {
        ExecutorService threads = Executors.newCachedThreadPool();
        ExecutorCompletionService<Void> finished = new ExecutorCompletionService<>(threads);
        AtomicInteger racing = new AtomicInteger(racers.size());
        List<Actor> actors = new ArrayList<>();
        racers.forEach(racer -> actors.add(connection -> {
            racer.act(connection);
            racing.decrementAndGet();
        }));
        bystanders.forEach(bystander -> actors.add(connection -> {
            do {
                bystander.act(connection);
            } while (racing.get() > 0);
        }));
        List<Future<Void>> running = actors.stream()
                .map(actor -> finished.submit(() -> {
                    try (Connection connection = connect()) {
                        actor.act(connection);
                    }
                    return null;
                }))
                .toList();
        try {
            for (int i = 0; i < running.size(); i++) {
                finished.take().get();
            }
        } finally {
            racing.set(0);
            threads.shutdownNow();
            threads.awaitTermination(2, TimeUnit.MINUTES);
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:asterism:file:" + folder + "?block_rows=8&extent_rows=256");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static List<Long> numbers(Connection connection, String sql) throws SQLException {
        List<Long> numbers = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                numbers.add(rows.getLong(1));
            }
        }
        return numbers;
    }
}
