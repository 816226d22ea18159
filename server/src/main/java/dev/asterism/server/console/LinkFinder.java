package dev.asterism.server.console;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the columns whose values are the keys of another table. Names say where to look, and the values decide. */
final class LinkFinder {
    /** The share of a column's values that must be keys, when its name points to a table's main key, and otherwise. */
    private static final double SHARE_IF_NAMED = 0.5;

    private static final double SHARE_IF_UNNAMED = 0.95;
    /** Counts and quantities fit any key that is numbered from 1, so such keys need a name that agrees. */
    private static final long LEAST_TELLING_INTEGER = 10_000;

    private static final int MAX_TRIES_OF_COLUMN = 8;

    /** A column, and the unique key that it matches in so many rows. */
    record Link(
            TableSurvey table, TableSurvey.Column column, TableSurvey parent, TableSurvey.Column key, long matched) {}

    private record Candidate(TableSurvey parent, TableSurvey.Column key, boolean named) {}

    private final OwnQueries queries;
    private final List<TableSurvey> tables;
    /** By the SQL that counts a key's values. */
    private final Map<String, Long> distinctCounts = new HashMap<>();

    LinkFinder(OwnQueries queries, List<TableSurvey> tables) {
        this.queries = queries;
        this.tables = tables;
    }

    /** At most one link for each column. */
    List<Link> linksFrom(TableSurvey table) throws SQLException {
        List<Link> links = new ArrayList<>();
        for (TableSurvey.Column column : table.columns()) {
            for (Candidate candidate : candidates(table, column)) {
                long matched = isUnique(candidate) ? matches(table, column, candidate) : 0;
                Link link = new Link(table, column, candidate.parent(), candidate.key(), matched);
                if (matched
                        >= column.values()
                                * (candidate.named() && isToMainKey(link) ? SHARE_IF_NAMED : SHARE_IF_UNNAMED)) {
                    links.add(link);
                    break;
                }
            }
        }
        // A table that has a parent's key and a copy of its name refers to that parent once.
        return links.stream()
                .filter(link -> isToMainKey(link)
                        || links.stream()
                                .noneMatch(other -> isToMainKey(other)
                                        && other.parent().equals(link.parent())
                                        && !other.key().equals(link.key())))
                .toList();
    }

    /** A main key is its table's first column, or has a name such as {@code id}. */
    private static boolean isToMainKey(Link link) {
        return link.key().equals(link.parent().columns().get(0))
                || KeyNames.isPlainKey(link.key().name());
    }

    /** The likeliest first. */
    private List<Candidate> candidates(TableSurvey table, TableSurvey.Column column) {
        return tables.stream()
                .filter(parent -> !parent.equals(table) && column.values() > 0)
                // A column that is unique itself is its own table's key, and not a reference to a larger table.
                .filter(parent -> !table.mayBeKey(column)
                        || parent.rows() <= table.rows()
                        || !column.equals(table.columns().get(0)))
                .flatMap(parent -> parent.columns().stream()
                        .filter(key -> key.family() == column.family() && parent.mayBeKey(key))
                        .map(key ->
                                new Candidate(parent, key, KeyNames.suggest(column.name(), parent.name(), key.name()))))
                .filter(candidate -> candidate.named() ? isKeyOfItsTable(candidate) : valuesCanTell(column, candidate))
                .sorted(Comparator.comparing((Candidate candidate) -> !candidate.named())
                        .thenComparing(candidate -> candidate.parent().columns().indexOf(candidate.key())))
                .limit(MAX_TRIES_OF_COLUMN)
                .toList();
    }

    /** In a small table any number may happen to be unique, such as a quantity. */
    private static boolean isKeyOfItsTable(Candidate candidate) {
        TableSurvey.Column key = candidate.key();
        return key.family() != TableSurvey.Family.INTEGER
                || candidate.parent().columns().indexOf(key) == 0
                || KeyNames.isPlainKey(key.name());
    }

    private static boolean valuesCanTell(TableSurvey.Column column, Candidate candidate) {
        TableSurvey.Column key = candidate.key();
        return column.distinct() <= 2 * key.distinct()
                && isKeyOfItsTable(candidate)
                && (key.family() != TableSurvey.Family.INTEGER || key.least() >= LEAST_TELLING_INTEGER);
    }

    private boolean isUnique(Candidate candidate) throws SQLException {
        String sql = "SELECT count(DISTINCT %s) FROM %s"
                .formatted(candidate.key().sql(), candidate.parent().sql());
        Long known = distinctCounts.get(sql);
        long distinct = known == null ? count(sql) : known;
        distinctCounts.put(sql, distinct);
        return distinct == candidate.parent().rows();
    }

    private long matches(TableSurvey table, TableSurvey.Column column, Candidate candidate) throws SQLException {
        return count("SELECT count(*) FROM %s c JOIN %s p ON c.%s = p.%s"
                .formatted(
                        table.sql(),
                        candidate.parent().sql(),
                        column.sql(),
                        candidate.key().sql()));
    }

    private long count(String sql) throws SQLException {
        return queries.rows(sql).at("/0/0").asLong();
    }
}
