package dev.asterism.compat.star;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random star with snowflakes, as statements that Asterism and H2 share. Every table has a label {@code g} and a
 * number {@code v}; the fact table has an {@code id}, and each dimension a key {@code k} (with {@code k2}, if composite).
 */
final class Snowflake {
    static final String FACT = "sale";
    private static final int KEY_COUNT = 7;

    enum Keys {
        DENSE("INTEGER", i -> Integer.toString(i)),
        NEGATIVE("SMALLINT", i -> Integer.toString(3 - 40 * i)),
        SPARSE("BIGINT", i -> Long.toString((i - 2L) * 700_000_000_001L)),
        TEXT("VARCHAR(20)", i -> "'" + "key".repeat(i) + "'"),
        COMPOSITE("INTEGER", i -> i / 2 + ", " + i % 2 * 100);

        private final String type;

        @SuppressWarnings("ImmutableEnumChecker")
        private final IntFunction<String> literals;

        Keys(String type, IntFunction<String> literals) {
            this.type = type;
            this.literals = literals;
        }

        List<String> columns(String name) {
            return this == COMPOSITE ? List.of(name, name + "2") : List.of(name);
        }

        String define(String name, String constraint) {
            return columns(name).stream()
                    .map(column -> column + " " + type + constraint)
                    .collect(Collectors.joining(", "));
        }
    }

    /** A dimension. Unless it is {@code unique}, its keys repeat and may be NULL. */
    record Dimension(String name, Keys keys, boolean unique, List<Integer> present) {}

    /** A many-to-one relation from a column of the child. Unless it is {@code enforced}, keys may dangle. */
    record Link(String child, String column, Dimension parent, boolean enforced, boolean nullable) {}

    private final Random random;
    private final Consumer<String> used;
    private final List<Dimension> dimensions = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final List<String> setUp = new ArrayList<>();
    private int nextId;

    Snowflake(Random random, Consumer<String> used) {
        this.random = random;
        this.used = used;
        Dimension region = dimension("region", Map.of());
        Dimension nation = dimension("nation", Map.of("region", region));
        Dimension shop = dimension("shop", Map.of("nation", nation));
        Dimension buyer = dimension("buyer", Map.of("nation", nation));
        Dimension item = dimension("item", Map.of());
        Dimension period = dimension("period", Map.of());
        create(
                FACT,
                "id INTEGER",
                Map.of("shop", shop, "buyer", buyer, "item", item, "ordered", period, "shipped", period));
        for (int i = random.nextInt(12) == 0 ? random.nextInt(3) : 20 + random.nextInt(30); i > 0; i--) {
            setUp.add(insert(FACT, Integer.toString(nextId++)));
        }
        setUp.add("CHECKPOINT");
    }

    List<String> setUp() {
        return setUp;
    }

    List<Link> linksFrom(String table) {
        return links.stream().filter(link -> link.child().equals(table)).toList();
    }

    /** A change of the fact table or of a dimension, which a constraint may refuse. */
    String change() {
        Dimension dimension = dimensions.get(random.nextInt(dimensions.size()));
        String table = random.nextBoolean() ? FACT : dimension.name();
        return switch (random.nextInt(4)) {
            case 0 -> "DELETE FROM %s WHERE v = %d".formatted(table, random.nextInt(10));
            case 1 -> "UPDATE %s SET g = %s, v = v + 1 WHERE v < %d".formatted(table, label(), random.nextInt(5));
            case 2 -> insert(FACT, Integer.toString(nextId++));
            default -> insert(dimension.name(), dimension.keys().literals.apply(random.nextInt(KEY_COUNT)));
        };
    }

    String label() {
        return "'" + (char) ('a' + random.nextInt(3)) + "'";
    }

    private Dimension dimension(String name, Map<String, Dimension> parents) {
        Keys keys = Keys.values()[random.nextInt(Keys.values().length)];
        boolean unique = random.nextInt(3) > 0;
        boolean empty = random.nextInt(25) == 0;
        List<Integer> present = IntStream.range(0, KEY_COUNT)
                .filter(i -> !empty && random.nextInt(8) > 0)
                .boxed()
                .toList();
        Dimension dimension = new Dimension(name, keys, unique, present);
        dimensions.add(dimension);
        used.accept(keys.name().toLowerCase(Locale.ROOT) + " keys");
        if (present.isEmpty()) {
            used.accept("empty dimension");
        }
        String primaryKey = unique ? ", PRIMARY KEY (" + String.join(", ", keys.columns("k")) + ")" : "";
        create(name, keys.define("k", "") + primaryKey, parents);
        for (int key : present) {
            setUp.add(insert(name, keys.literals.apply(key)));
            if (!unique && random.nextInt(5) == 0) {
                used.accept("duplicate keys");
                setUp.add(insert(name, random.nextInt(3) == 0 ? nullKey(keys) : keys.literals.apply(key)));
            }
        }
        setUp.add("CREATE VIEW %s_view AS SELECT * FROM %s WHERE v IS NULL OR v <> 3".formatted(name, name));
        return dimension;
    }

    private void create(String table, String key, Map<String, Dimension> parents) {
        List<String> parts = new ArrayList<>(List.of(key, "g VARCHAR(4)", "v INTEGER"));
        new TreeMap<>(parents).forEach((column, parent) -> {
            boolean enforced = parent.unique() && !parent.present().isEmpty() && random.nextBoolean();
            Link link = new Link(table, column, parent, enforced, random.nextInt(3) > 0);
            links.add(link);
            parts.add(parent.keys().define(column, link.nullable() ? "" : " NOT NULL"));
            if (enforced) {
                used.accept("enforced foreign key");
                parts.add("FOREIGN KEY (%s) REFERENCES %s (%s)"
                        .formatted(
                                String.join(", ", parent.keys().columns(column)),
                                parent.name(),
                                String.join(", ", parent.keys().columns("k"))));
            }
        });
        setUp.add("CREATE TABLE %s (%s)".formatted(table, String.join(", ", parts)));
    }

    private String insert(String table, String key) {
        List<String> values =
                new ArrayList<>(List.of(key, orNull(label()), orNull(Integer.toString(random.nextInt(10)))));
        linksFrom(table).forEach(link -> values.add(reference(link)));
        return "INSERT INTO %s VALUES (%s)".formatted(table, String.join(", ", values));
    }

    private String reference(Link link) {
        Dimension parent = link.parent();
        if (link.nullable() && random.nextInt(10) == 0) {
            used.accept("NULL key");
            return nullKey(parent.keys());
        }
        int key = link.enforced()
                ? parent.present().get(random.nextInt(parent.present().size()))
                : random.nextInt(KEY_COUNT);
        if (!parent.present().contains(key)) {
            used.accept("dangling key");
        }
        return parent.keys().literals.apply(key);
    }

    private String nullKey(Keys keys) {
        if (keys != Keys.COMPOSITE) {
            return "NULL";
        }
        return random.nextBoolean() ? "1, NULL" : "NULL, 0";
    }

    private String orNull(String literal) {
        return random.nextInt(8) == 0 ? "NULL" : literal;
    }
}
