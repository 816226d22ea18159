package dev.asterism.benchmarks.lookup;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;

/** A prepared query that runs again and again, each time for other keys, and whose every value is read. */
enum Probe {
    KEY("SELECT branch, balance, status FROM account WHERE id = ?"),
    KEY_WITH_TEXT("SELECT branch, balance, status, holder FROM account WHERE id = ?"),
    JOIN("SELECT branch, balance, status FROM wanted JOIN account ON account.id = wanted.id WHERE batch = ?");

    private static final int ROUNDS = 9;
    private static final double BUSY_SHARE = 0.25;
    private static final Duration MOST_COMPILING = Duration.ofSeconds(15);

    /** The warm-up looks up a key for every so many rows, and thus meets nearly every block of a table of any size. */
    private static final int ROWS_PER_WARM_UP_KEY = 1000;

    private final String sql;

    Probe(String sql) {
        this.sql = sql;
    }

    /**
     * Microseconds for one run: the median of the means of some rounds. They start again whenever the JIT compiler
     * was busy, unless it stays so for very long.
     */
    double micros(Connection connection, Accounts accounts, double seconds) throws SQLException {
        SplittableRandom random = new SplittableRandom(1);
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            int columns = query.getMetaData().getColumnCount();
            for (long keys = 0;
                    keys < accounts.rows() / ROWS_PER_WARM_UP_KEY;
                    keys += this == JOIN ? Accounts.BATCH_KEYS : 1) {
                run(query, columns, accounts, random);
            }
            CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
            long roundNanos = (long) (seconds * 1e9 / ROUNDS);
            long patienceEnds = System.nanoTime() + MOST_COMPILING.toNanos();
            double[] means = new double[ROUNDS];
            for (int counted = 0; counted < ROUNDS; ) {
                long compiledMillis = compiler.getTotalCompilationTime();
                long start = System.nanoTime();
                long runs = 0;
                long elapsed;
                do {
                    run(query, columns, accounts, random);
                    runs++;
                    elapsed = System.nanoTime() - start;
                } while (elapsed < roundNanos);
                means[counted] = (double) elapsed / 1e3 / (double) runs;
                boolean busy = (double) (compiler.getTotalCompilationTime() - compiledMillis) * 1e6
                        > BUSY_SHARE * (double) elapsed;
                counted = busy && start - patienceEnds < 0 ? 0 : counted + 1;
            }
            Arrays.sort(means);
            return means[ROUNDS / 2];
        }
    }

    private void run(PreparedStatement query, int columns, Accounts accounts, SplittableRandom random)
            throws SQLException {
        long expected = 0;
        if (this == JOIN) {
            int batch = random.nextInt(Accounts.BATCHES);
            query.setInt(1, batch);
            for (int place = 0; place < Accounts.BATCH_KEYS; place++) {
                expected += 1 + Accounts.branch(accounts.wanted((long) batch * Accounts.BATCH_KEYS + place));
            }
        } else {
            long number = 1 + random.nextLong(accounts.rows());
            query.setLong(1, accounts.key(number));
            expected = 1 + Accounts.branch(number);
        }
        long found = 0;
        try (ResultSet rows = query.executeQuery()) {
            while (rows.next()) {
                found += 1 + rows.getInt(1);
                for (int column = 2; column <= columns; column++) {
                    Objects.requireNonNull(rows.getObject(column));
                }
            }
        }
        if (found != expected) {
            throw new SQLException("a wrong answer to " + sql);
        }
    }
}
