package dev.asterism.benchmarks.answer;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compares two engines on a query that somebody else wrote, whose {@code ORDER BY} may leave ties. */
public final class Agreement {
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");
    private static final Pattern ENDING = Pattern.compile("(?i)(\\blimit\\s+\\d+)?\\s*\\z");

    private Agreement() {}

    /**
     * How the product's answer differs from the oracle's. Where ordered answers differ, ties may be the cause: then both
     * engines run the query again with every output column as a further sort key, and must agree row by row.
     */
    public static Optional<String> difference(String sql, Connection product, Connection oracle, Answer expected)
            throws SQLException {
        Answer actual = Answer.of(product, sql);
        if (!isOrdered(sql)) {
            return actual.differenceInAnyOrder(expected);
        }
        Optional<String> difference = actual.differenceInOrder(expected);
        if (difference.isEmpty() || actual.rows().size() != expected.rows().size()) {
            return difference;
        }
        Matcher ending = ENDING.matcher(sql);
        int keysEnd = ending.find() ? ending.start() : sql.length();
        boolean limited = !sql.substring(keysEnd).isBlank();
        if (!limited && actual.differenceInAnyOrder(expected).isPresent()) {
            return difference;
        }
        String tieBreakers = IntStream.rangeClosed(1, expected.types().size())
                .mapToObj(position -> ", " + position)
                .collect(Collectors.joining());
        String untied = sql.substring(0, keysEnd) + tieBreakers + " " + sql.substring(keysEnd);
        return Answer.of(product, untied).differenceInOrder(Answer.of(oracle, untied));
    }

    /** Whether the last {@code ORDER BY} stands outside all parentheses. */
    private static boolean isOrdered(String sql) {
        return ORDER_BY.matcher(sql).results().anyMatch(found -> {
            String rest = sql.substring(found.end());
            return rest.chars().filter(c -> c == '(').count()
                    == rest.chars().filter(c -> c == ')').count();
        });
    }
}
