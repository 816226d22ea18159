package dev.asterism.compat.calcite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Random queries give the same rows through Calcite as through our driver. They keep to SQL that means the same in both, and
 * mix in functions that the adapter does not push down, so that plans are cut at every kind of node.
 */
class GeneratedCalciteTest {
    private static final List<String> TABLES = List.of("a", "b", "c");

    private final Random random = new Random(Long.getLong("generator.seed", 1));
    private List<String> scope = List.of();

    @Test
    void shortRun() throws SQLException {
        run(Integer.getInteger("generator.queries", 40));
    }

    @Test
    @Tag("long")
    void twoThousandQueries() throws SQLException {
        run(2_000);
    }

    private void run(int queries) throws SQLException {
        String url = "jdbc:asterism:mem:calcite-generated-" + queries;
        try (Connection ours = DriverManager.getConnection(url)) {
            for (String table : TABLES) {
                load(ours, table);
            }
            List<String> failures = new ArrayList<>();
            int withRows = 0;
            try (Connection calcite = Calcite.over(url)) {
                for (int i = 0; i < queries; i++) {
                    String sql = query();
                    List<String> expected = rows(ours, sql);
                    withRows += expected.isEmpty() ? 0 : 1;
                    try {
                        List<String> actual = rows(calcite, sql);
                        if (!actual.equals(expected)) {
                            failures.add(sql + "\n gave " + actual + "\n and not " + expected);
                        }
                    } catch (SQLException e) {
                        failures.add(e.getMessage());
                    }
                }
            }
            assertThat(failures).isEmpty();
            assertThat(withRows).isGreaterThan(queries / 2);
        }
    }

    /** The rows as text, with no trailing zeros, and sorted unless the query orders them. */
    private static List<String> rows(Connection connection, String sql) throws SQLException {
        Stream<String> rows =
                Sql.rows(connection, sql).stream().map(row -> row.replaceAll("(\\.\\d*[1-9])0+\\b|\\.0+\\b", "$1"));
        return (sql.contains("ORDER BY 1") ? rows : rows.sorted()).toList();
    }

    private void load(Connection ours, String table) throws SQLException {
        Sql.run(
                ours,
                "CREATE TABLE " + table
                        + " (id INT PRIMARY KEY, k SMALLINT, n BIGINT, d DECIMAL(7, 2), s VARCHAR(5), born DATE, ok BOOLEAN)");
        for (int id = 0; id < 12; id++) {
            List<String> values = List.of(small(), small(), decimal(), word(), day(), pick("TRUE", "FALSE")).stream()
                    .map(value -> random.nextInt(5) == 0 ? "NULL" : value)
                    .toList();
            Sql.run(ours, "INSERT INTO " + table + " VALUES (" + id + ", " + String.join(", ", values) + ")");
        }
    }

    private String query() {
        String rows = from() + (random.nextInt(4) == 0 ? "" : " WHERE " + condition(2));
        String outputs = switch (random.nextInt(5)) {
            case 0 -> "%s, %s FROM %s".formatted(aggregate(), aggregate(), rows);
            case 1 -> {
                String key = column(pick("k", "s", "born", "ok"));
                yield "%s, %s FROM %s GROUP BY %s%s"
                        .formatted(key, aggregate(), rows, key, pick("", " HAVING count(*) > 1"));
            }
            case 2 -> {
                String keys = column("k") + ", " + column("s");
                // Where Calcite aggregates by itself, it loses the grand total of no rows.
                String rollup = "ROLLUP (" + keys + ") HAVING count(*) > 0";
                yield "%s, %s FROM %s GROUP BY %s".formatted(keys, aggregate(), rows, pick(keys, rollup));
            }
            default ->
                "%s%s, %s FROM %s"
                        .formatted(pick("", "DISTINCT "), number(2), pick(text(), column("born"), number(1)), rows);
        };
        boolean threeColumns = outputs.matches("t\\d\\.k, t\\d\\.s, .*GROUP BY.*");
        String order = " ORDER BY 1%s, 2%s%s".formatted(direction(), direction(), threeColumns ? ", 3" : "");
        return "SELECT " + outputs + pick("", order, order + " LIMIT 4 OFFSET " + random.nextInt(2));
    }

    private String from() {
        scope = new ArrayList<>(List.of("t0"));
        StringBuilder from = new StringBuilder(table() + " t0");
        for (int joins = random.nextInt(3); joins > 0; joins--) {
            String alias = "t" + scope.size();
            String key = column(pick("k", "n")) + " = " + alias + pick(".id", ".k");
            scope.add(alias);
            from.append(" %s JOIN %s %s ON %s"
                    .formatted(pick("INNER", "INNER", "LEFT", "RIGHT", "FULL"), table(), alias, key));
            from.append(random.nextInt(3) == 0 ? " AND " + comparison() : "");
        }
        return from.toString();
    }

    private String table() {
        String table = pick(TABLES.toArray(String[]::new));
        return pick(
                table,
                table,
                "(SELECT * FROM " + table + " WHERE k <> " + small() + ")",
                "(SELECT id, coalesce(k, 1) AS k, 2 AS n, d, s, born, ok FROM " + table + ")",
                "(SELECT * FROM " + table + " ORDER BY id DESC LIMIT 8)");
    }

    private String condition(int depth) {
        return switch (random.nextInt(depth == 0 ? 1 : 7)) {
            case 1, 2 -> "(" + condition(depth - 1) + pick(" AND ", " OR ") + condition(depth - 1) + ")";
            case 3 -> "NOT (" + condition(0) + ")";
            case 4 ->
                depth < 2
                        ? comparison()
                        : pick(
                                column("k") + " IN (SELECT k FROM b WHERE ok)",
                                pick("", "NOT ") + "EXISTS (SELECT 1 FROM c WHERE c.k = t0.id)");
            default -> comparison();
        };
    }

    private String comparison() {
        String relation = pick(" = ", " <> ", " < ", " <= ", " > ", " >= ", " IS DISTINCT FROM ");
        return switch (random.nextInt(9)) {
            case 0, 1 -> number(1) + relation + pick(small(), decimal(), column("n"));
            case 2 -> text() + relation + pick(word(), column("s"));
            case 3 -> column("born") + relation + day();
            case 4 -> column(pick("k", "s", "d")) + pick(" IS NULL", " IS NOT NULL");
            case 5 -> "%s %sIN (%s, %s, %s)".formatted(column("k"), pick("", "NOT "), small(), small(), small());
            case 6 -> "%s %sBETWEEN %s AND 5".formatted(column(pick("n", "d")), pick("", "NOT "), small());
            case 7 -> column("s") + pick(" LIKE 'a%'", " NOT LIKE '%b'", " LIKE '_b'", " IN ('a', 'abc')");
            default -> column("ok") + pick("", " IS NOT TRUE", " IS FALSE");
        };
    }

    private String aggregate() {
        String call = pick(
                "count(*)",
                "count(DISTINCT " + column(pick("k", "s")) + ")",
                "sum(" + number(1) + ")",
                pick("min(", "max(") + pick(number(1), column("s"), column("born")) + ")");
        return call + (random.nextInt(5) == 0 ? " FILTER (WHERE " + comparison() + ")" : "");
    }

    private String number(int depth) {
        return switch (random.nextInt(depth == 0 ? 1 : 8)) {
            case 1, 2 -> "(" + number(depth - 1) + pick(" + ", " - ", " * ") + pick(number(0), small()) + ")";
            case 3 -> pick("(%s / 2)", "mod(%s, 3)", "abs(%s)", "(-%s)").formatted(column(pick("k", "n")));
            case 4 -> "CASE WHEN " + column("ok") + " THEN " + number(depth - 1) + " ELSE " + small() + " END";
            case 5 -> pick("coalesce(" + column("d") + ", 0)", "extract(month FROM " + column("born") + ")");
            default -> column(pick("id", "k", "n", "d"));
        };
    }

    private String text() {
        return pick("%s", "%s", "lower(%s)", "%s || 'b'").formatted(column("s"));
    }

    private String column(String name) {
        return scope.get(random.nextInt(scope.size())) + "." + name;
    }

    private String direction() {
        return pick("", " DESC") + pick("", " NULLS FIRST", " NULLS LAST");
    }

    private String small() {
        return "(" + (random.nextInt(8) - 2) + ")";
    }

    private String decimal() {
        return random.nextInt(5) + pick(".25", ".5", ".00");
    }

    private String word() {
        return pick("''", "'a'", "'ab'", "'abc'", "'Ab'", "'b'", "'é'");
    }

    private String day() {
        return "DATE '2024-0" + (1 + random.nextInt(4)) + "-01'";
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
