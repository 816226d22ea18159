package dev.asterism.compat.transaction;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Seeded statements over the tables of a {@link Ledger}. Keys are few, so that they meet. */
final class Workload {
    private static final int KEYS = 40;

    private final Random random;
    private int stamp;

    /** A statement, and the same in the SQL that H2 knows. */
    record Sql(String ours, String h2) {
        Sql(String both) {
            this(both, both);
        }
    }

    Workload(Random random) {
        this.random = random;
    }

    Sql write() {
        stamp++;
        String table = table();
        return switch (random.nextInt(14)) {
            case 0, 1 -> new Sql("INSERT INTO parent VALUES " + rows(row -> key() + ", " + code()));
            case 2, 3 ->
                new Sql("INSERT INTO child SELECT id + %d, id, 5, %d FROM parent WHERE %s"
                        .formatted(key(), stamp, range("id")));
            case 4 ->
                new Sql("INSERT INTO child VALUES "
                        + rows(row -> key() + ", " + (random.nextBoolean() ? "NULL" : key())));
            case 5 ->
                new Sql("INSERT INTO entry SELECT %d + n, %s, n, %d FROM (VALUES %s) AS s (n)"
                        .formatted(100 * stamp, code(), stamp, series()));
            case 6, 7 ->
                new Sql("UPDATE %s SET amount = amount + %d, stamp = %d WHERE %s"
                        .formatted(table, random.nextInt(9) - 4, stamp, condition()));
            case 8 ->
                new Sql(
                        random.nextBoolean()
                                ? "UPDATE child SET id = id + 1, stamp = %d WHERE %s".formatted(stamp, condition())
                                : "UPDATE parent SET code = %s, stamp = %d WHERE id = %d"
                                        .formatted(code(), stamp, key()));
            case 9 ->
                new Sql("UPDATE child SET parent_id = %d, stamp = %d WHERE %s".formatted(key(), stamp, condition()));
            case 10 -> new Sql("DELETE FROM %s WHERE %s".formatted(table, condition()));
            case 11 -> joined();
            case 12 -> upsert();
            default -> merge();
        };
    }

    String query() {
        return switch (random.nextInt(4)) {
            case 0 -> "SELECT * FROM %s WHERE %s".formatted(table(), condition());
            case 1 -> "SELECT id FROM parent WHERE code = " + code();
            case 2 -> "SELECT COUNT(*), MIN(id), MAX(amount), MAX(stamp) FROM " + table();
            default ->
                "SELECT code, COUNT(*), SUM(child.amount) FROM child JOIN parent ON parent_id = parent.id GROUP BY code";
        };
    }

    private Sql joined() {
        String match = "parent.id = child.parent_id AND " + range("parent.amount");
        String exists = " WHERE EXISTS (SELECT 1 FROM parent WHERE " + match + ")";
        if (random.nextBoolean()) {
            return new Sql("DELETE FROM child USING parent WHERE " + match, "DELETE FROM child" + exists);
        }
        return new Sql(
                "UPDATE child SET amount = parent.amount, stamp = %d FROM parent WHERE %s".formatted(stamp, match),
                "UPDATE child SET amount = (SELECT parent.amount FROM parent WHERE %s), stamp = %d%s"
                        .formatted(match, stamp, exists));
    }

    private Sql upsert() {
        int first = key();
        String rows = rows(row -> (first + row) + ", CAST(NULL AS INTEGER)");
        String insert = "INSERT INTO child VALUES " + rows + " ON CONFLICT (id) DO ";
        String merge = "MERGE INTO child USING (VALUES " + rows
                + ") AS excluded (id, parent_id, amount, stamp) ON child.id = excluded.id"
                + " WHEN NOT MATCHED THEN INSERT VALUES (excluded.id, excluded.parent_id, excluded.amount, excluded.stamp)";
        String update = "UPDATE SET amount = child.amount + excluded.amount, stamp = excluded.stamp";
        return random.nextBoolean()
                ? new Sql(insert + "NOTHING", merge)
                : new Sql(insert + update, merge + " WHEN MATCHED THEN " + update);
    }

    private Sql merge() {
        return new Sql("""
                MERGE INTO child USING (SELECT id, amount FROM parent WHERE %s) AS source ON child.id = source.id
                WHEN MATCHED AND source.amount > 12 THEN DELETE
                WHEN MATCHED THEN UPDATE SET amount = source.amount, stamp = %d
                WHEN NOT MATCHED THEN INSERT VALUES (source.id, source.id, source.amount, %d)""".formatted(range("id"), stamp, stamp));
    }

    /** A few rows, given the first two values of each. */
    private String rows(IntFunction<String> start) {
        return IntStream.rangeClosed(0, random.nextInt(3))
                .mapToObj(row -> "(%s, %d, %d)".formatted(start.apply(row), random.nextInt(20), stamp))
                .collect(Collectors.joining(", "));
    }

    private String series() {
        return IntStream.rangeClosed(0, random.nextInt(12))
                .mapToObj(n -> "(" + n + ")")
                .collect(Collectors.joining(", "));
    }

    private String condition() {
        return switch (random.nextInt(5)) {
            case 0 -> "id = " + key();
            case 1 -> range("id");
            case 2 -> range("amount");
            case 3 -> "stamp < %d AND MOD(id, 3) = 0".formatted(random.nextInt(stamp + 1));
            default -> "MOD(id, 7) = " + random.nextInt(7);
        };
    }

    private String range(String column) {
        int from = column.endsWith("id") ? key() : random.nextInt(20);
        return "%s BETWEEN %d AND %d".formatted(column, from, from + random.nextInt(6));
    }

    private String table() {
        return Ledger.TABLES.get(random.nextInt(Ledger.TABLES.size()));
    }

    private int key() {
        return random.nextInt(KEYS);
    }

    private String code() {
        return random.nextInt(4) == 0 ? "CAST(NULL AS VARCHAR(9))" : "'c" + random.nextInt(2 * KEYS) + "'";
    }
}
