package dev.asterism.compat.lookup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes up an indexed table {@code t}, a table {@code ask} of keys to look for, and statements on them. */
final class KeyedTables {
    /** Where a statement takes its hints. */
    static final String HINTS = "{hints}";

    private static final List<String> INDEXES = List.of("k", "k, j", "j, k", "j, v, k", "s");

    private final Random random;
    private final Consumer<String> uses;
    private final KeyType keyType;
    private final KeyType askType;
    private final int values;
    private final Set<Integer> indexes = new TreeSet<>();
    private int nextId = 1;
    private boolean hasExtraColumn;

    /** A statement whose every {@code ?} has a source of values. */
    record Query(String sql, List<Supplier<@Nullable Object>> parameters) {
        List<@Nullable Object> draw() {
            List<@Nullable Object> drawn = new ArrayList<>();
            parameters.forEach(parameter -> drawn.add(parameter.get()));
            return drawn;
        }
    }

    KeyedTables(Random random, KeyType keyType, Consumer<String> uses) {
        this.random = random;
        this.uses = uses;
        this.keyType = keyType;
        askType = keyType.comparable(random);
        values = pick(List.of(4, 30, 200));
    }

    List<String> setUp(int rows) {
        List<String> statements = new ArrayList<>(List.of(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, k %s, j INTEGER, v INTEGER, s VARCHAR(9))"
                        .formatted(keyType.sql()),
                "CREATE TABLE ask (n INTEGER, k %s, j INTEGER, s VARCHAR(9))".formatted(askType.sql()),
                toggleIndex(random.nextInt(2)),
                insert(rows),
                toggleIndex(2 + random.nextInt(3))));
        statements.add("INSERT INTO ask VALUES "
                + IntStream.range(0, pick(List.of(2, 9, 40)))
                        .mapToObj(row -> row(orNull(1 + random.nextInt(nextId + 3)), key(askType), small(), text()))
                        .collect(Collectors.joining(", ")));
        return statements;
    }

    Query query() {
        List<Supplier<@Nullable Object>> parameters = new ArrayList<>();
        String select = "SELECT " + HINTS + " ";
        String sql = switch (use(
                "by key",
                "inner",
                "left",
                "right",
                "semi",
                "anti",
                "IN subquery",
                "EXISTS value",
                "computed",
                "chain")) {
            case "by key" -> select + "id, k, j, v, s FROM t WHERE " + condition(parameters);
            case "inner" -> select + "n, a.k, id, t.k, v FROM ask a JOIN t ON " + on(parameters);
            case "left" -> select + "n, a.k, id, t.s FROM ask a LEFT JOIN t ON " + on(parameters);
            case "right" ->
                select + "n, count(id), sum(v) FROM t RIGHT JOIN ask a ON " + on(parameters) + " GROUP BY n";
            case "semi" -> select + "* FROM ask a WHERE EXISTS (SELECT 1 FROM t WHERE " + on(parameters) + ")";
            case "anti" -> select + "* FROM ask a WHERE NOT EXISTS (SELECT 1 FROM t WHERE " + on(parameters) + ")";
            case "IN subquery" ->
                select + "id, v FROM t WHERE " + pick(List.of("id IN (SELECT n", "id IN (SELECT j", "s IN (SELECT s"))
                        + " FROM ask)";
            case "EXISTS value" -> select + "n, EXISTS (SELECT 1 FROM t WHERE " + on(parameters) + ") FROM ask a";
            case "computed" ->
                select
                        + "n, t.w FROM ask a LEFT JOIN (SELECT id, k, j, v, s, coalesce(v, -1) AS w FROM t WHERE id <> 2) t ON "
                        + on(parameters);
            default ->
                select + "t.id, u.id, u.k, w.v FROM (SELECT * FROM t WHERE " + condition(parameters)
                        + ") t JOIN t u ON u.id = t.v LEFT JOIN t w ON w.id = u.j";
        };
        return new Query(sql, parameters);
    }

    /** A statement that changes rows. */
    Query change() {
        List<Supplier<@Nullable Object>> parameters = new ArrayList<>();
        String sql = switch (use("INSERT", "UPDATE", "DELETE", "DELETE by subquery", "MERGE")) {
            case "INSERT" -> insert(pick(List.of(1, 20, 60)));
            case "UPDATE" ->
                "UPDATE %s t SET v = j, k = %s WHERE %s"
                        .formatted(HINTS, KeyType.literal(key(keyType)), condition(parameters));
            case "DELETE" -> "DELETE %s FROM t WHERE %s AND MOD(id, 3) = 0".formatted(HINTS, condition(parameters));
            case "DELETE by subquery" ->
                "DELETE %s FROM t WHERE id IN (SELECT n + %d FROM ask)".formatted(HINTS, random.nextInt(9));
            default ->
                "MERGE " + HINTS + " INTO t USING (SELECT DISTINCT n FROM ask WHERE n < " + nextId + ") a ON t.id = a.n"
                        + " WHEN MATCHED THEN UPDATE SET v = v + 1 WHEN NOT MATCHED THEN INSERT (id, j) VALUES (a.n, 1)";
        };
        return new Query(sql, parameters);
    }

    String definition() {
        if (use("index made or dropped", "column added or dropped").startsWith("index")) {
            return toggleIndex(random.nextInt(INDEXES.size()));
        }
        hasExtraColumn = !hasExtraColumn;
        return hasExtraColumn ? "ALTER TABLE t ADD COLUMN extra INTEGER DEFAULT 7" : "ALTER TABLE t DROP COLUMN extra";
    }

    private String toggleIndex(int index) {
        return indexes.remove(index) || !indexes.add(index)
                ? "DROP INDEX i" + index
                : "CREATE INDEX i%d ON t (%s)".formatted(index, INDEXES.get(index));
    }

    private String insert(int count) {
        List<String> rows = new ArrayList<>();
        for (int row = 0; row < count; row++) {
            rows.add(row(nextId++, key(keyType), small(), orNull(random.nextInt(20)), text()));
        }
        if (random.nextBoolean()) {
            Collections.shuffle(rows, random);
        }
        return "INSERT INTO t (id, k, j, v, s) VALUES " + String.join(", ", rows);
    }

    private String condition(List<Supplier<@Nullable Object>> parameters) {
        KeyType type = keyType.comparable(random);
        Supplier<String> key = () -> value(() -> key(type), parameters);
        Supplier<String> id = () -> value(() -> orNull(random.nextInt(nextId + 2)), parameters);
        Supplier<String> small = () -> value(this::small, parameters);
        String condition = switch (use(
                "primary key",
                "equality",
                "whole composite key",
                "IN list",
                "list of rows",
                "range",
                "prefix and range")) {
            case "primary key" -> "id = " + id.get();
            case "equality" -> random.nextBoolean() ? "k = " + key.get() : "s = " + value(this::text, parameters);
            case "whole composite key" -> "k = %s AND j IN (%s, %s)".formatted(key.get(), small.get(), small.get());
            case "IN list" ->
                random.nextBoolean()
                        ? "id IN (%s, %s, %s)".formatted(id.get(), id.get(), id.get())
                        : "(k = %s OR k = %s OR k = %s)".formatted(key.get(), key.get(), key.get());
            case "list of rows" ->
                "((j = %s AND k = %s) OR (j = %s AND k = %s))"
                        .formatted(small.get(), key.get(), small.get(), key.get());
            case "range" -> random.nextBoolean() ? range("k", key) : range("id", id);
            default ->
                random.nextBoolean()
                        ? "j = " + small.get() + " AND " + range("k", key)
                        : "k = " + key.get() + " AND " + range("j", small);
        };
        return random.nextInt(4) == 0 ? condition + " AND v <> " + small.get() : condition;
    }

    private String range(String column, Supplier<String> bound) {
        int sides = random.nextInt(4);
        List<String> bounds = new ArrayList<>();
        if (sides != 0) {
            bounds.add(column + pick(List.of(" > ", " >= ")) + bound.get());
        }
        if (sides != 1) {
            bounds.add(column + pick(List.of(" < ", " <= ")) + bound.get());
        }
        return String.join(" AND ", bounds);
    }

    private String on(List<Supplier<@Nullable Object>> parameters) {
        String keys = switch (use("unique key", "repeated key", "composite key", "constant in the key", "text key")) {
            case "unique key" -> pick(List.of("t.id = a.n", "t.id = a.j + 1"));
            case "repeated key" -> "t.k = a.k";
            case "composite key" -> "t.k = a.k AND t.j = a.j";
            case "constant in the key" -> "t.j = " + value(this::small, parameters) + " AND t.k = a.k";
            default -> "t.s = a.s";
        };
        return keys
                + switch (use("keys alone", "residual", "filter on the lookup side")) {
                    case "keys alone" -> "";
                    case "residual" -> " AND t.v > 3 * a.j";
                    default -> " AND t.v < " + value(() -> random.nextInt(20), parameters);
                };
    }

    private String value(Supplier<@Nullable Object> source, List<Supplier<@Nullable Object>> parameters) {
        if (use("literal", "parameter").equals("literal")) {
            return KeyType.literal(source.get());
        }
        parameters.add(source);
        return "?";
    }

    private @Nullable Object key(KeyType type) {
        return orNull(type.value(random.nextInt(values)));
    }

    private @Nullable Object small() {
        return orNull(random.nextInt(5));
    }

    private @Nullable Object text() {
        return orNull("s" + random.nextInt(values));
    }

    private @Nullable Object orNull(Object value) {
        return random.nextInt(15) == 0 ? null : value;
    }

    private static String row(@Nullable Object... values) {
        return Arrays.stream(values).map(KeyType::literal).collect(Collectors.joining(", ", "(", ")"));
    }

    private String use(String... features) {
        String feature = pick(List.of(features));
        uses.accept(feature);
        return feature;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
