package dev.asterism.benchmarks.lookup;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.SplittableRandom;

/** A prepared query that runs again and again, each time for other keys, and whose every value is read. */
enum Probe {
    KEY("3 columns", "SELECT branch, balance, status FROM account WHERE id = ?"),
    KEY_WITH_TEXT("4 columns", "SELECT branch, balance, status, holder FROM account WHERE id = ?"),
    JOIN(
            "join of 100",
            "SELECT branch, balance, status FROM wanted JOIN account ON account.id = wanted.id WHERE batch = ?");

    /** Reading the clock takes a good part of a lookup, so it is read after this many. */
    private static final int RUNS_PER_LOOK = 16;

    private final String label;
    private final String sql;

    Probe(String label, String sql) {
        this.label = label;
        this.sql = sql;
    }

    String label() {
        return label;
    }

    String sql() {
        return sql;
    }

    /** Runs for about so long, and gives the microseconds of one run. */
    double micros(PreparedStatement query, Accounts accounts, SplittableRandom random, long nanos) throws SQLException {
        int columns = this == KEY_WITH_TEXT ? 4 : 3;
        int runsPerLook = this == JOIN ? 1 : RUNS_PER_LOOK;
        long start = System.nanoTime();
        long runs = 0;
        long elapsed;
        do {
            for (int i = 0; i < runsPerLook; i++) {
                run(query, columns, accounts, random);
            }
            runs += runsPerLook;
            elapsed = System.nanoTime() - start;
        } while (elapsed < nanos);
        return (double) elapsed / 1e3 / (double) runs;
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
