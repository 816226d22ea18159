package dev.asterism.benchmarks.suite;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Texts of a query that differ in their literals, as a dashboard's do. Each moves the literals that are compared with one
 * column a few steps along that column's sorted values, which leaves the query's selectivity much as it was.
 */
public final class Variants {
    private static final String LITERAL = "'[^']*'|(?<![\\w.])\\d*\\.?\\d+(?![\\w.])";
    private static final String VALUE = "(?:\\(|\\s|cast\\b|date\\b)*(?:" + LITERAL + ")";
    private static final Pattern LITERALS = Pattern.compile(LITERAL);
    private static final Pattern COMPARISON = Pattern.compile("(?i)(\\w+|\\))\\s*(?:[<>=]+" + VALUE + "|\\bbetween"
            + VALUE + "(?:\\s*as date\\)|\\s*[-+]\\s*[\\d.]+)?\\s*and" + VALUE + "|\\bin" + VALUE + "(?:\\s*," + VALUE
            + ")*+)");
    private static final Pattern TERM = Pattern.compile("[-+]\\s*\\z");
    private static final int[] STEPS = {-1, 1, -2, 2, -3, 3};
    private static final int MAX_VALUES = 100_000;

    private record Place(int start, int end, String literal) {}

    private final Suite suite;
    private final Connection connection;
    private final Map<String, String> tableOfColumn = new HashMap<>();
    private final Map<String, List<String>> valuesOfColumn = new HashMap<>();

    /** The connection is to an engine that holds the suite's tables. */
    public Variants(Suite suite, Connection connection) {
        this.suite = suite;
        this.connection = connection;
        for (SuiteTable table : suite.tables()) {
            for (String column : table.columns().split(",\\s*(?=[a-zA-Z])", -1)) {
                tableOfColumn.put(column.strip().split("\\s", -1)[0], table.name());
            }
        }
    }

    /** The query's own text, then the others, nearest first. */
    public List<String> of(String sql) throws SQLException {
        Map<String, List<Place>> places = places(sql);
        Set<String> texts = new LinkedHashSet<>(List.of(sql));
        for (int step : STEPS) {
            for (Map.Entry<String, List<Place>> column : places.entrySet()) {
                List<String> values = values(column.getKey());
                texts.add(replace(
                        sql, withEchoes(column.getValue(), places), literal -> neighbour(literal, values, step)));
            }
        }
        if (texts.size() == 1) {
            for (int step : STEPS) {
                places.values().forEach(group -> texts.add(replace(sql, group, literal -> nearNumber(literal, step))));
            }
            suite.spareLiterals()
                    .forEach((literal, others) -> others.forEach(other -> texts.add(sql.replace(literal, other))));
        }
        return List.copyOf(texts);
    }

    /** Adds the places where the same year or key is compared with a column of a subquery, so that they stay alike. */
    private List<Place> withEchoes(List<Place> group, Map<String, List<Place>> all) {
        Set<String> literals = group.stream().map(Place::literal).collect(Collectors.toSet());
        Stream<Place> echoes = all.entrySet().stream()
                .filter(entry -> !tableOfColumn.containsKey(entry.getKey()))
                .flatMap(entry -> entry.getValue().stream())
                .filter(place -> place.literal().matches("\\d{4,}") && literals.contains(place.literal()));
        return Stream.concat(group.stream(), echoes)
                .distinct()
                .sorted(Comparator.comparingInt(Place::start))
                .toList();
    }

    /** The literals of comparisons, by the name before them. Zero guards divisions, and is left out. */
    private static Map<String, List<Place>> places(String sql) {
        Map<String, List<Place>> places = new LinkedHashMap<>();
        for (MatchResult comparison : COMPARISON.matcher(sql).results().toList()) {
            Matcher literal = LITERALS.matcher(sql).region(comparison.end(1), comparison.end());
            while (literal.find()) {
                if (!literal.group().equals("0")
                        && !TERM.matcher(sql)
                                .region(comparison.end(1), literal.start())
                                .find()) {
                    places.computeIfAbsent(comparison.group(1).toLowerCase(Locale.ROOT), name -> new ArrayList<>())
                            .add(new Place(literal.start(), literal.end(), literal.group()));
                }
            }
        }
        return places;
    }

    /** The text unchanged, unless every literal has a replacement. */
    private static String replace(String sql, List<Place> places, Function<String, Optional<String>> replacer) {
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Place place : places) {
            Optional<String> replacement = replacer.apply(place.literal());
            if (replacement.isEmpty()) {
                return sql;
            }
            text.append(sql, done, place.start()).append(replacement.get());
            done = place.end();
        }
        return text.append(sql, done, sql.length()).toString();
    }

    private static Optional<String> neighbour(String literal, List<String> values, int step) {
        int position = values.indexOf(literal.startsWith("'") ? literal : plain(new BigDecimal(literal)));
        return position < 0 || position + step < 0 || position + step >= values.size()
                ? Optional.empty()
                : Optional.of(values.get(position + step));
    }

    /** For what is compared with a computed value. Small numbers are flags and guards, and stay. */
    private static Optional<String> nearNumber(String literal, int step) {
        return literal.matches("[1-9]\\d{1,8}")
                ? Optional.of(Integer.toString(Integer.parseInt(literal) + step))
                : Optional.empty();
    }

    private static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** A column's smallest values, as literals; none when the name is not a column's. */
    private List<String> values(String column) throws SQLException {
        String table = tableOfColumn.get(column);
        if (table == null || valuesOfColumn.containsKey(column)) {
            return valuesOfColumn.getOrDefault(column, List.of());
        }
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows =
                        statement.executeQuery("SELECT DISTINCT %s FROM %s WHERE %s IS NOT NULL ORDER BY 1 LIMIT %d"
                                .formatted(column, table, column, MAX_VALUES))) {
            while (rows.next()) {
                values.add(
                        rows.getObject(1) instanceof Number
                                ? plain(rows.getBigDecimal(1))
                                : "'" + rows.getString(1).replace("'", "''") + "'");
            }
        }
        valuesOfColumn.put(column, values);
        return values;
    }
}
