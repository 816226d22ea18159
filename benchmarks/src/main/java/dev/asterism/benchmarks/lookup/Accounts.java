package dev.asterism.benchmarks.lookup;

import java.util.List;

/**
 * A table of accounts, and one of batches of a hundred of their keys. Every value follows from a row's number, so each
 * answer can be checked.
 */
record Accounts(long rows, boolean randomKeys) {
    static final int BATCHES = 5000;
    static final int BATCH_KEYS = 100;

    private static final long MULTIPLIER = 2_654_435_761L;
    private static final long BRANCHES = 1009;

    /** Both steps permute the numbers below 2^31, so keys are distinct; they are scattered over 40 bits. */
    long key(long number) {
        long mixed = number * MULTIPLIER % (1L << 31);
        return randomKeys ? mixed * (2 * mixed + 1) % (1L << 40) : number;
    }

    private String keySql(String number) {
        String mixed = "MOD(%s * %d, %d)".formatted(number, MULTIPLIER, 1L << 31);
        return randomKeys ? "MOD(%s * (2 * %s + 1), %d)".formatted(mixed, mixed, 1L << 40) : number;
    }

    static long branch(long number) {
        return number * MULTIPLIER % BRANCHES;
    }

    /** The number of the account that a row of the batches names. */
    long wanted(long row) {
        return row * MULTIPLIER % rows + 1;
    }

    /** {@code numbers} is the engine's way to write the numbers from one bound to another, as a column {@code n}. */
    List<String> statements(String numbers) {
        return List.of(
                "CREATE TABLE account (id BIGINT PRIMARY KEY, branch INTEGER, balance DECIMAL(12, 2),"
                        + " status VARCHAR(10), holder VARCHAR(30))",
                """
                INSERT INTO account SELECT %s, MOD(n * %d, %d), MOD(n * 48271, 9999991) * 0.01,
                  CASE MOD(n * 48271, 7) WHEN 0 THEN 'closed' WHEN 1 THEN 'frozen' ELSE 'open' END,
                  'holder ' || CAST(MOD(n * 48271, 2147483647) AS VARCHAR)
                FROM %s""".formatted(keySql("n"), MULTIPLIER, BRANCHES, numbers.formatted(1, rows)),
                "CREATE TABLE wanted (batch INTEGER, place INTEGER, id BIGINT, PRIMARY KEY (batch, place))",
                "INSERT INTO wanted SELECT n / %d, MOD(n, %d), %s FROM %s"
                        .formatted(
                                BATCH_KEYS,
                                BATCH_KEYS,
                                keySql("(MOD(n * %d, %d) + 1)".formatted(MULTIPLIER, rows)),
                                numbers.formatted(0, BATCHES * BATCH_KEYS - 1)),
                "CHECKPOINT");
    }

    @Override
    public String toString() {
        return rows + (randomKeys ? "-random" : "-ordered");
    }
}
