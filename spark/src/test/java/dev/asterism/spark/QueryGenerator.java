package dev.asterism.spark;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes filters and aggregates over awkward values, on a table and on a star with every kind of arm. */
final class QueryGenerator {
    /** The values of each column, as SQL that both engines read alike. */
    private static final Map<String, List<String>> VALUES = new TreeMap<>(Map.ofEntries(
            Map.entry("b BOOLEAN", List.of("TRUE", "FALSE")),
            Map.entry("i1 TINYINT", List.of("-128", "0", "3", "127")),
            Map.entry("i4 INTEGER", List.of("-7", "0", "1", "2", "3", "1000")),
            Map.entry("big INTEGER", List.of("-2147483648", "5", "2147483647")),
            Map.entry("i8 BIGINT", List.of("0", "1", "4611686018427387904", "9223372036854775807")),
            Map.entry("f4 REAL", List.of("-1.5", "0", "0.25", "1024")),
            Map.entry(
                    "f8 DOUBLE",
                    List.of(
                            "CAST('NaN' AS DOUBLE)",
                            "CAST('-0.0' AS DOUBLE)",
                            "0",
                            "2.5",
                            "CAST('Infinity' AS DOUBLE)")),
            Map.entry("d3 DECIMAL(3, 2)", List.of("-9.99", "0.05", "1", "9.99")),
            Map.entry("d15 DECIMAL(15, 2)", List.of("-0.01", "1", "3.33", "9999999999999.99")),
            Map.entry("d38 DECIMAL(38, 0)", List.of("0", "7", "9".repeat(38))),
            Map.entry(
                    "s VARCHAR(100)",
                    List.of("''", "'a'", "'A'", "'a '", "'ab'", "'a%'", "'ｚ'", "'😀'", "'" + "y".repeat(70) + "'")),
            Map.entry("c CHAR(3)", List.of("''", "'a'", "'a '", "'abc'")),
            Map.entry("x VARBINARY", List.of("X''", "X'00'", "X'7f'", "X'ff'")),
            Map.entry(
                    "dt DATE",
                    List.of("DATE '0001-01-01'", "DATE '1582-10-10'", "DATE '2024-02-29'", "DATE '9999-12-31'")),
            Map.entry(
                    "ts TIMESTAMP",
                    List.of("'2024-03-10 02:30:00'", "'1969-12-31 23:59:59.999999'", "'2024-02-29 00:00:00'")),
            Map.entry(
                    "tz TIMESTAMP WITH TIME ZONE",
                    List.of("'2024-11-03 05:30:00+00:00'", "'2024-01-01 00:30:00+00:00'")),
            Map.entry("clock TIME", List.of("'00:00:00'", "'12:00:00.5'")),
            Map.entry(
                    "u UUID",
                    List.of("'00000000-0000-0000-0000-00000000000a'", "'f0000000-0000-0000-0000-000000000000'"))));

    private static final List<String> NUMBERS =
            List.of("i1", "i4", "i4", "big", "i8", "f4", "f8", "d3", "d3", "d15", "d38");
    private static final List<String> ROLES = List.of("f", "sure", "maybe", "below", "deep", "again");

    private final Random random;
    private boolean onStar;

    QueryGenerator(long seed) {
        random = new Random(seed);
    }

    /** A fact with keys that match, miss and are NULL; some rows deleted, and some in a tail. */
    String script() {
        String columns = String.join(", ", VALUES.keySet());
        return """
                CREATE TABLE dim (id INTEGER PRIMARY KEY, k1 INTEGER NOT NULL, k2 DECIMAL(20, 0), %1$s);
                CREATE TABLE fact (id INTEGER PRIMARY KEY, k1 INTEGER NOT NULL REFERENCES dim, k2 DECIMAL(20, 0), %1$s);
                INSERT INTO dim VALUES %2$s;
                INSERT INTO fact VALUES %3$s;
                CHECKPOINT;
                INSERT INTO fact VALUES %4$s;
                DELETE FROM fact WHERE id %% 9 = 4;
                CREATE STAR SCHEMA star ON fact AS f (
                  JOIN dim AS sure ON f.k1 = sure.id,
                  LEFT JOIN dim AS maybe ON f.k2 = maybe.id,
                  LEFT JOIN dim AS below ON maybe.k2 = below.id,
                  JOIN dim AS deep ON sure.k2 = deep.id,
                  LEFT JOIN fact AS again ON f.i4 = again.id)""".formatted(columns, rows(0, 20), rows(0, 150), rows(150, 155));
    }

    /** The star's rows, for Spark to join by itself. */
    static String starAsJoins(String catalog) {
        String outputs = ROLES.stream()
                .flatMap(role -> Stream.concat(
                                Stream.of("id", "k1", "k2"),
                                VALUES.keySet().stream().map(QueryGenerator::name))
                        .map(column -> "%1$s.%2$s AS %1$s_%2$s".formatted(role, column)))
                .collect(Collectors.joining(", "));
        return """
                SELECT %2$s FROM %1$s.fact f JOIN %1$s.dim sure ON f.k1 = sure.id
                LEFT JOIN %1$s.dim maybe ON f.k2 = maybe.id LEFT JOIN %1$s.dim below ON maybe.k2 = below.id
                JOIN %1$s.dim deep ON sure.k2 = deep.id LEFT JOIN %1$s.fact again ON f.i4 = again.id""".formatted(catalog, outputs);
    }

    private String rows(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> "(%d, %d, %s, %s)"
                        .formatted(
                                id,
                                random.nextInt(20),
                                random.nextInt(8) == 0 ? "NULL" : Integer.toString(random.nextInt(24)),
                                VALUES.values().stream()
                                        // Runs of one value give extents bounds that prune.
                                        .map(values -> random.nextInt(6) == 0
                                                ? "NULL"
                                                : values.get((id / 32 + random.nextInt(2)) % values.size()))
                                        .collect(Collectors.joining(", "))))
                .collect(Collectors.joining(", "));
    }

    /** A query in which {@code $source} stands for the fact, or for the star. */
    String query(boolean star) {
        onStar = star;
        String where = random.nextInt(4) == 0 ? "" : " WHERE " + condition(2);
        if (random.nextInt(4) == 0) {
            return "SELECT %s, %s FROM $source%s".formatted(star ? "f_id" : "id", anyColumn(), where);
        }

        List<String> keys = Stream.generate(
                        () -> random.nextInt(5) == 0 ? "month(%s)".formatted(column("dt")) : anyColumn())
                .limit(random.nextInt(3))
                .toList();
        String outputs = Stream.concat(
                        keys.stream(), Stream.generate(this::aggregate).limit(1 + random.nextInt(2)))
                .collect(Collectors.joining(", "));
        return "SELECT %s FROM $source%s%s"
                .formatted(outputs, where, keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys));
    }

    private String aggregate() {
        return switch (random.nextInt(9)) {
            case 0 -> "count(*)";
            case 1 -> "count(%s)".formatted(anyColumn());
            case 2 -> "min(%s)".formatted(anyColumn());
            case 3 -> "max(%s)".formatted(number(1));
            case 4 -> "avg(%s)".formatted(column(pick(List.of("i1", "i4", "big", "f4", "f8", "d3", "d15"))));
            // Whether a sum of mixed signs overflows on the way depends on the order of the rows, in Spark too.
            case 5 -> "%s(%s)".formatted(pick(List.of("sum", "try_sum")), column(pick(NUMBERS)));
            case 6 -> "sum(CASE WHEN %s THEN %s END)".formatted(condition(0), column(pick(NUMBERS)));
            default -> "sum(%s %s %s)".formatted(small(), pick(List.of("+", "-", "*")), small());
        };
    }

    private String small() {
        return random.nextInt(5) == 0
                ? pick(List.of("1", "2.5", "-3"))
                : column(pick(List.of("i1", "i4", "big", "d3", "d15")));
    }

    private String number(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 1, 2 -> "(%s %s %s)".formatted(number(depth - 1), pick(List.of("+", "-", "*")), number(depth - 1));
            case 3 -> "%s(%s)".formatted(pick(List.of("-", "abs")), number(depth - 1));
            case 4 ->
                "CAST(%s AS %s)"
                        .formatted(
                                number(depth - 1),
                                pick(List.of("INT", "BIGINT", "DOUBLE", "DECIMAL(20, 3)", "DECIMAL(4, 1)")));
            case 5 -> "coalesce(%s, 1)".formatted(number(depth - 1));
            default -> column(pick(NUMBERS));
        };
    }

    private String condition(int depth) {
        String definition = pick(List.copyOf(VALUES.keySet()));
        String column = column(name(definition));
        List<String> values = VALUES.get(definition);
        String relation = pick(List.of("=", "<>", "<", "<=", ">", ">=", "<=>"));
        return switch (random.nextInt(depth == 0 ? 10 : 16)) {
            case 0 -> column + pick(List.of(" IS NULL", " IS NOT NULL"));
            case 1 ->
                "%s %s (%s)"
                        .formatted(
                                column,
                                pick(List.of("IN", "NOT IN")),
                                Stream.generate(() -> random.nextInt(12) == 0 ? "NULL" : pick(values))
                                        .limit(pick(List.of(2, 3, 12)))
                                        .collect(Collectors.joining(", ")));
            case 2 ->
                "%s %s %s"
                        .formatted(number(1), relation, pick(List.of("0", "1.005", "2147483648", "2.5E0", number(0))));
            case 3 ->
                "%s LIKE %s"
                        .formatted(
                                column(pick(List.of("s", "c", "u"))),
                                pick(List.of("'a%'", "'% '", "'%b%'", "'%a'", "'a_'")));
            case 4 -> "%s %s %s".formatted(column, relation, column(name(definition)));
            case 5 ->
                pick(List.of(
                        column("s") + " = 'A' COLLATE UTF8_LCASE",
                        column("s") + " < string(X'ff')",
                        column("dt") + " < DATE '+20000-01-01'",
                        "year(%s) = 2024".formatted(column(pick(List.of("dt", "ts", "tz")))),
                        column("tz") + " > " + column("dt"),
                        column("b")));
            case 10, 11 -> "(%s AND %s)".formatted(condition(depth - 1), condition(depth - 1));
            case 12, 13, 14 -> "(%s OR %s)".formatted(condition(depth - 1), condition(depth - 1));
            case 15 -> "NOT (%s)".formatted(condition(depth - 1));
            default -> "%s %s %s".formatted(column, relation, pick(values));
        };
    }

    private String anyColumn() {
        return column(name(pick(List.copyOf(VALUES.keySet()))));
    }

    private String column(String name) {
        return onStar ? pick(ROLES) + "_" + name : name;
    }

    private static String name(String definition) {
        return definition.substring(0, definition.indexOf(' '));
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
