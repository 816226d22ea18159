package dev.asterism.server.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.asterism.jdbc.text.SqlText;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What one scan tells of a table's columns that could be keys.
 *
 * @param sql the table's name as SQL writes it, with its schema
 */
record TableSurvey(String name, String sql, long rows, List<Column> columns) {
    private static final int MAX_COLUMNS = 200;
    /** How far an estimate of distinct values may be off. */
    private static final double TOLERANCE = 0.9;

    /** The types that a star can join with each other. */
    enum Family {
        INTEGER,
        TEXT,
        DATE,
        UUID
    }

    private static final Map<String, Family> FAMILIES = Map.of(
            "tinyint", Family.INTEGER,
            "smallint", Family.INTEGER,
            "integer", Family.INTEGER,
            "bigint", Family.INTEGER,
            "character", Family.TEXT,
            "character varying", Family.TEXT,
            "text", Family.TEXT,
            "date", Family.DATE,
            "uuid", Family.UUID);

    /**
     * @param values how many are not NULL
     * @param distinct an estimate
     * @param least of an integer column, and else 0
     */
    record Column(String name, String sql, Family family, long values, long distinct, long least) {}

    /** Has only the columns that the role may read. */
    static TableSurvey of(OwnQueries queries, String schema, String name) throws SQLException {
        String table = SqlText.quoteText(SqlText.quoteName(schema) + "." + SqlText.quoteName(name));
        List<JsonNode> listed = new ArrayList<>();
        queries.rows("""
                SELECT column_name, quote_ident(column_name), data_type FROM information_schema.columns
                WHERE CASE WHEN table_schema = %s AND table_name = %s THEN has_column_privilege(%s, column_name, 'SELECT') END
                ORDER BY ordinal_position""".formatted(SqlText.quoteText(schema), SqlText.quoteText(name), table))
                .forEach(listed::add);
        List<JsonNode> keyable = listed.stream()
                .filter(row -> FAMILIES.containsKey(row.get(2).asText()))
                .limit(MAX_COLUMNS)
                .toList();
        String sql = queries.spelled(schema) + "." + queries.spelled(name);
        StringBuilder figures = new StringBuilder("SELECT count(*)");
        for (JsonNode row : keyable) {
            String column = row.get(1).asText();
            figures.append(", count(%1$s), approx_count_distinct(%1$s), %2$s"
                    .formatted(column, familyOf(row) == Family.INTEGER ? "min(" + column + ")" : "0"));
        }
        JsonNode found = queries.rows(figures + " FROM " + sql).get(0);
        List<Column> columns = new ArrayList<>();
        for (JsonNode row : keyable) {
            int first = 1 + 3 * columns.size();
            columns.add(new Column(
                    row.get(0).asText(),
                    row.get(1).asText(),
                    familyOf(row),
                    found.get(first).asLong(),
                    found.get(first + 1).asLong(),
                    found.get(first + 2).asLong()));
        }
        return new TableSurvey(name, sql, found.get(0).asLong(), columns);
    }

    private static Family familyOf(JsonNode listed) {
        return Objects.requireNonNull(FAMILIES.get(listed.get(2).asText()));
    }

    /** Only a count of its distinct values can tell for sure. */
    boolean mayBeKey(Column column) {
        return rows > 0 && column.values() == rows && column.distinct() >= TOLERANCE * rows;
    }
}
