package dev.asterism.compat.rollup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A grouped query over {@link Sales}: a rollup's own, or one that is like it. */
record Summary(Map<String, Boolean> joins, List<String> conditions, List<String> keys, List<String> aggregates) {
    /** By alias, in an order in which they can be joined. */
    private static final Map<String, String> JOINS = new TreeMap<>(Map.of(
            "a", "shop a ON a.id = s.shop_id",
            "b", "region b ON a.region_id = b.id",
            "c", "item c ON c.code = s.code",
            "d", "shop d ON d.id = s.pickup_id AND d.floors > 0",
            "e", "sale e ON e.id = s.earlier_id"));

    /** Each key, and then expressions that follow from it. {@code #} stands for a small number. */
    private static final List<List<String>> KEYS = List.of(
            List.of("s.units", "s.units + 1", "s.units > #", "s.units IN (1, #)"),
            List.of("s.note", "upper(s.note)", "s.note IS NULL", "s.note <> 'a'"),
            List.of("s.shop_id", "a.city", "a.id", "s.shop_id <= #", "a.floors = #"),
            List.of("s.code", "c.kind", "c.price > #"),
            List.of("s.due", "extract(year FROM s.due)", "s.due >= DATE '2024-01-0#'"),
            List.of(
                    "CAST(s.sold AS DATE)",
                    "date_trunc('month', s.sold)",
                    "extract(month FROM s.sold)",
                    "s.sold >= TIMESTAMP '2024-01-0# 00:00:00'",
                    "s.sold < TIMESTAMP '2024-01-02 0#:00:00'"),
            List.of(
                    "date_trunc('month', s.sold)",
                    "date_trunc('year', s.sold)",
                    "s.sold < TIMESTAMP '2024-0#-01 00:00:00'"),
            List.of("a.city", "coalesce(a.city, 'z')", "a.city = 'b'"),
            List.of("a.floors", "a.floors >= #", "CASE WHEN a.floors > 0 THEN 12 / a.floors END"),
            List.of("b.name", "b.name IN ('a', 'c')"),
            List.of("c.kind", "c.kind = #", "c.kind IS NOT NULL"),
            List.of("d.city", "d.city IS NULL"),
            List.of("e.units", "e.units < #"));

    /** Each aggregate, and then others that follow from it. */
    private static final List<List<String>> AGGREGATES = List.of(
            List.of("count(*)"),
            List.of("sum(s.units)", "avg(s.units)", "count(s.units)", "sum(CAST(s.units AS BIGINT))"),
            List.of("sum(s.amount)", "avg(s.amount)", "count(s.amount)"),
            List.of("avg(s.amount * s.units)", "sum(s.amount * s.units)"),
            List.of("sum(c.price * s.units)"),
            List.of("sum(a.floors)", "count(a.floors)"),
            List.of("sum(s.amount) FILTER (WHERE s.units > 1)", "sum(CASE WHEN s.units > 1 THEN s.amount END)"),
            List.of("count(*) FILTER (WHERE s.note = 'a')"),
            List.of("min(s.amount)"),
            List.of("max(s.note)"),
            List.of("max(s.sold)"),
            List.of("avg(s.weight)", "sum(s.weight)"),
            List.of("sum(s.rate)", "avg(s.rate)", "scale(sum(s.rate))", "scale(sum(s.rate))"),
            List.of("var_samp(s.weight)", "stddev_pop(s.weight)"),
            List.of("var_pop(s.amount)", "stddev_samp(s.amount)", "sum(s.amount)"),
            List.of("count(DISTINCT s.code)", "min(s.code)", "approx_count_distinct(s.code)"),
            List.of("count(DISTINCT s.units) FILTER (WHERE s.amount > 9)"));

    private static final List<String> FILTERS =
            List.of("s.units > #", "s.units IN (1, 2, #)", "s.note = 'a'", "a.floors <= #", "c.kind <> #");
    private static final Pattern ALIAS = Pattern.compile("\\b([a-e])\\.");

    static Summary any(Random random) {
        List<String> conditions = random.nextInt(4) == 0 ? List.of(fill(pick(FILTERS, random), random)) : List.of();
        return joined(
                Map.of(),
                conditions,
                some(KEYS, random.nextInt(5), random).stream()
                        .map(family -> family.get(0))
                        .toList(),
                some(AGGREGATES, 1 + random.nextInt(3), random).stream()
                        .map(family -> family.get(0))
                        .toList(),
                random);
    }

    /** A query that this rollup probably answers. */
    Summary near(Random random) {
        List<String> derived = keys.stream()
                .map(key -> fill(pick(family(KEYS, key), random), random))
                .toList();
        List<String> tests = new ArrayList<>(conditions);
        if (!tests.isEmpty() && random.nextInt(3) == 0) {
            tests.set(
                    0,
                    random.nextInt(4) == 0 ? "TRUE" : tests.get(0).replaceAll("\\d(?=\\)?$)", "" + random.nextInt(5)));
        }
        derived.stream()
                .filter(Summary::isCondition)
                .filter(test -> random.nextBoolean())
                .forEach(tests::add);
        List<String> calls = new ArrayList<>();
        for (String call : some(aggregates, 1 + random.nextInt(aggregates.size()), random)) {
            calls.add(pick(family(AGGREGATES, call), random));
        }
        for (String key : some(derived, random.nextInt(2), random)) {
            calls.add(
                    !isCondition(key)
                            ? pick(List.of("count(%s)", "count(DISTINCT %s)", "max(%s)"), random)
                                    .formatted(key)
                            : pick(
                                            List.of(
                                                    "count(*) FILTER (WHERE %s)",
                                                    "sum(CASE WHEN %s THEN s.units ELSE 0 END)"),
                                            random)
                                    .formatted(key));
        }
        if (keys.contains("s.shop_id") && random.nextInt(4) == 0) {
            tests.add("s.shop_id %s (SELECT id FROM shop WHERE floors > 1)"
                    .formatted(pick(List.of("IN", "NOT IN"), random)));
        }
        Map<String, Boolean> kept = new TreeMap<>(joins);
        kept.keySet().removeIf(alias -> random.nextInt(12) == 0);
        kept.replaceAll((alias, isLeft) -> isLeft != (random.nextInt(16) == 0));
        return joined(kept, tests, some(derived, random.nextInt(derived.size() + 1), random), calls, random);
    }

    /** Adds the joins that the expressions need. */
    private static Summary joined(
            Map<String, Boolean> given,
            List<String> conditions,
            List<String> keys,
            List<String> aggregates,
            Random random) {
        Map<String, Boolean> joins = new TreeMap<>(given);
        ALIAS.matcher(List.of(conditions, keys, aggregates).toString())
                .results()
                .forEach(alias -> joins.computeIfAbsent(alias.group(1), same -> random.nextInt(3) == 0));
        if (joins.containsKey("b")) {
            joins.putIfAbsent("a", joins.get("b"));
        }
        return new Summary(
                joins,
                conditions,
                keys.stream().distinct().toList(),
                aggregates.stream().distinct().toList());
    }

    String sql(Random random, boolean mayHaveSubtotals) {
        List<String> outputs =
                Stream.concat(keys.stream(), aggregates.stream()).collect(Collectors.toCollection(ArrayList::new));
        IntStream.range(0, outputs.size()).forEach(i -> outputs.set(i, outputs.get(i) + " AS c" + i));
        StringBuilder sql = new StringBuilder("SELECT " + String.join(", ", outputs) + " FROM sale s");
        List<String> order = new ArrayList<>(joins.keySet());
        // The region stays after its shop.
        if (order.remove("c")) {
            order.add(random.nextBoolean() ? 0 : order.size(), "c");
        }
        order.forEach(alias -> sql.append(joins.getOrDefault(alias, false) ? " LEFT JOIN " : " JOIN ")
                .append(JOINS.get(alias)));
        if (!conditions.isEmpty()) {
            sql.append(" WHERE ").append(String.join(" AND ", conditions));
        }
        if (!keys.isEmpty()) {
            String form = mayHaveSubtotals && random.nextInt(8) == 0
                    ? pick(List.of("ROLLUP (%s)", "CUBE (%s)"), random)
                    : "%s";
            sql.append(" GROUP BY ").append(form.formatted(String.join(", ", keys)));
        }
        return sql.toString();
    }

    private static boolean isCondition(String expression) {
        return !expression.startsWith("CASE") && expression.matches(".* ([<>=]+|IN|IS) .*");
    }

    private static List<String> family(List<List<String>> families, String head) {
        return families.stream()
                .filter(family -> family.get(0).equals(head))
                .findFirst()
                .orElseThrow();
    }

    private static String fill(String template, Random random) {
        return template.replace("#", Integer.toString(1 + random.nextInt(3)));
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static <T> List<T> some(List<T> choices, int count, Random random) {
        List<T> shuffled = new ArrayList<>(choices);
        Collections.shuffle(shuffled, random);
        return List.copyOf(shuffled.subList(0, Math.min(count, shuffled.size())));
    }
}
