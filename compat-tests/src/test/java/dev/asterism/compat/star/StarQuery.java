package dev.asterism.compat.star;

import dev.asterism.compat.star.Snowflake.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One random query on a {@link Snowflake}, with at most one parameter, which is a number. */
final class StarQuery {
    private static final int MAX_TABLES = 6;

    private final Snowflake star;
    private final Random random;
    private final Consumer<String> used;
    private final boolean commas;
    private final List<String> withItems = new ArrayList<>();
    private final List<String> from = new ArrayList<>(List.of(Snowflake.FACT + " f"));
    private final List<String> where = new ArrayList<>();
    private final List<String> roles = new ArrayList<>(List.of("f"));
    private final Set<String> tables = new HashSet<>();

    private StarQuery(Snowflake star, Random random, Consumer<String> used) {
        this.star = star;
        this.random = random;
        this.used = used;
        commas = random.nextInt(4) == 0;
    }

    static String write(Snowflake star, Random random, boolean withParameter, Consumer<String> used) {
        return new StarQuery(star, random, used).write(withParameter);
    }

    private String write(boolean withParameter) {
        while (roles.size() == 1 && where.isEmpty()) {
            join(Snowflake.FACT, "f");
        }
        for (int i = random.nextInt(3); i > 0; i--) {
            where.add(condition(role()));
        }
        if (roles.size() > 2 && random.nextInt(5) == 0) {
            used.accept("filter that spans arms");
            where.add("(%s.v < %s.v OR %s)".formatted(roles.get(1), roles.get(roles.size() - 1), condition(role())));
        }
        if (withParameter) {
            where.add(role() + ".v <= ?");
        }
        Collections.shuffle(where, random);
        if (commas) {
            used.accept("comma joins");
            Collections.shuffle(from, random);
        }
        String body = " FROM " + String.join(commas ? ", " : " ", from)
                + (where.isEmpty() ? "" : " WHERE " + String.join(" AND ", where));
        return (withItems.isEmpty() ? "" : "WITH " + String.join(", ", withItems) + " ") + select(body);
    }

    private void join(String table, String role) {
        List<Link> links = new ArrayList<>(star.linksFrom(table));
        Collections.shuffle(links, random);
        for (Link link : links) {
            if (roles.size() < MAX_TABLES && random.nextInt(9) < 4) {
                join(link, role, role + "_" + link.column());
            }
        }
    }

    private void join(Link link, String childRole, String role) {
        String table = link.parent().name();
        if (!tables.add(table)) {
            used.accept("role-playing");
        }
        String source = source(table, role) + " " + role;
        String on = equalities(link, childRole, role) + (random.nextInt(4) == 0 ? " AND " + condition(role) : "");
        int kind = random.nextInt(10);
        if (kind < 2) {
            where.add(membership(link, childRole, role, source, on, kind == 1));
            return;
        }
        if (commas) {
            from.add(source);
            where.add(on);
        } else {
            used.accept(kind < 5 ? "left join" : "inner join");
            from.add((kind < 5 ? "LEFT JOIN " : "JOIN ") + source + " ON " + on);
        }
        roles.add(role);
        if (!childRole.equals("f")) {
            used.accept("snowflake");
        }
        join(table, role);
    }

    private String membership(Link link, String childRole, String role, String source, String on, boolean anti) {
        used.accept(anti ? "anti join" : "semi join");
        String not = anti ? "NOT " : "";
        if (link.parent().keys() == Snowflake.Keys.COMPOSITE || random.nextBoolean()) {
            return "%sEXISTS (SELECT 1 FROM %s WHERE %s)".formatted(not, source, on);
        }
        return "%s.%s %sIN (SELECT %s.k FROM %s WHERE %s)"
                .formatted(childRole, link.column(), not, role, source, condition(role));
    }

    private String source(String table, String role) {
        String filtered = "(SELECT * FROM %s WHERE %s)".formatted(table, condition(table));
        return switch (random.nextInt(12)) {
            case 0 -> {
                used.accept("view");
                yield table + "_view";
            }
            case 1 -> {
                used.accept("derived table");
                yield filtered;
            }
            case 2 -> {
                used.accept("WITH");
                String name = role + "_rows" + withItems.size();
                withItems.add(name + " AS " + filtered);
                yield name;
            }
            default -> table;
        };
    }

    private String equalities(Link link, String childRole, String role) {
        List<String> references = link.parent().keys().columns(childRole + "." + link.column());
        List<String> keys = link.parent().keys().columns(role + ".k");
        return IntStream.range(0, keys.size())
                .mapToObj(i -> random.nextBoolean()
                        ? references.get(i) + " = " + keys.get(i)
                        : keys.get(i) + " = " + references.get(i))
                .collect(Collectors.joining(" AND "));
    }

    private String condition(String role) {
        int number = random.nextInt(8);
        return switch (random.nextInt(8)) {
            case 0 -> role + ".g = " + star.label();
            case 1 -> role + ".g <> " + star.label();
            case 2 -> "%s.g IN (%s, %s)".formatted(role, star.label(), star.label());
            case 3 -> "%s.v BETWEEN %d AND %d".formatted(role, number - 2, number + 4);
            case 4 -> "(%s.v IS NULL OR %s.v < %d)".formatted(role, role, number + 2);
            case 5 -> "COALESCE(%s.g, 'a') <= %s".formatted(role, star.label());
            case 6 -> role + ".v IS NOT NULL";
            default -> role + ".v >= " + number / 2;
        };
    }

    private String select(String body) {
        Set<String> columns = new LinkedHashSet<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            String role = role();
            columns.add(
                    switch (random.nextInt(6)) {
                        case 0 -> role + ".v";
                        case 1 -> role + (role.equals("f") ? ".id" : ".k");
                        case 2 -> "COALESCE(" + role + ".g, 'none')";
                        default -> role + ".g";
                    });
            if (!role.equals("f") && random.nextInt(6) == 0) {
                used.accept("key beside what it determines");
                columns.addAll(List.of(role + ".k", role + ".g"));
            }
        }
        List<String> items = new ArrayList<>(columns);
        if (random.nextInt(5) == 0) {
            used.accept("no aggregate");
            items.add("f.id");
            return "SELECT " + String.join(", ", items) + body;
        }
        for (int i = random.nextInt(3); i >= 0; i--) {
            items.add(aggregate());
        }
        return "SELECT " + String.join(", ", items) + body
                + (columns.isEmpty() ? "" : " GROUP BY " + String.join(", ", columns));
    }

    private String aggregate() {
        return switch (random.nextInt(7)) {
            case 0 -> "COUNT(*)";
            case 1 -> "COUNT(" + role() + ".g)";
            case 2 -> "COUNT(DISTINCT " + role() + ".v)";
            case 3 -> "MAX(" + role() + ".g)";
            case 4 -> "SUM(f.v * " + role() + ".v)";
            default -> "SUM(f.v)";
        };
    }

    private String role() {
        return roles.get(random.nextInt(roles.size()));
    }
}
