package dev.asterism.server.console;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.jdbc.text.SqlText;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the page may ask of {@code information_schema}, which shows each role only what it may use. */
enum Listing {
    TABLES("""
            SELECT table_schema, table_name, table_type, row_count, %s AS readable
            FROM information_schema.tables LEFT JOIN information_schema.table_sizes USING (table_schema, table_name)
            WHERE NOT %s ORDER BY lower(table_name)""".formatted(Listing.READABLE_TABLE, Listing.IS_TEMPORARY)),
    /** Of the tables whose names are given. */
    COLUMNS("""
            SELECT table_schema, table_name, column_name, data_type, udt_name, %s AS readable
            FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
            WHERE table_name IN (%s) ORDER BY ordinal_position""".formatted(Listing.READABLE_COLUMN, Listing.NAMES)),
    TEMPORARY_COLUMNS("""
            SELECT table_name, column_name, data_type, udt_name FROM information_schema.columns
            WHERE %s ORDER BY lower(table_name), ordinal_position""".formatted(Listing.IS_TEMPORARY)),
    STARS("SELECT * FROM information_schema.star_schemas ORDER BY star_name"),
    STAR_RELATIONS("SELECT * FROM information_schema.star_relations ORDER BY ordinal_position"),
    FOREIGN_KEYS("""
            SELECT r.constraint_name, c.table_schema, c.table_name, c.column_name,
                   p.table_schema AS parent_schema, p.table_name AS parent_name, p.column_name AS parent_column
            FROM information_schema.referential_constraints r
            JOIN information_schema.key_column_usage c
              ON c.constraint_schema = r.constraint_schema AND c.constraint_name = r.constraint_name
             AND c.table_name = r.table_name
            JOIN information_schema.key_column_usage p
              ON p.constraint_schema = r.unique_constraint_schema AND p.constraint_name = r.unique_constraint_name
             AND p.ordinal_position = c.position_in_unique_constraint AND p.position_in_unique_constraint IS NULL
            ORDER BY c.ordinal_position"""),
    ROLLUPS("SELECT * FROM information_schema.rollups ORDER BY uses DESC, rollup_name"),
    ROLLUP_ADVICE("SELECT * FROM information_schema.rollup_advice ORDER BY rank");

    /** A role may know of a table or a column that it can only write. System and attached tables are listed to be read. */
    private static final String READABLE_IF =
            "CASE WHEN table_type LIKE 'SYSTEM%' OR table_type = 'FOREIGN' THEN true ELSE ";

    private static final String FULL_NAME = "quote_ident(table_schema) || '.' || quote_ident(table_name)";
    private static final String READABLE_TABLE =
            READABLE_IF + "has_any_column_privilege(" + FULL_NAME + ", 'SELECT') END";
    private static final String READABLE_COLUMN =
            READABLE_IF + "has_column_privilege(" + FULL_NAME + ", column_name, 'SELECT') END";
    private static final String IS_TEMPORARY = "starts_with(table_schema, 'pg_temp_')";
    private static final String NAMES = "<names>";

    private final String sql;

    Listing(String sql) {
        this.sql = sql;
    }

    static Listing named(String name) throws SQLException {
        return Stream.of(values())
                .filter(listing -> listing.name().equals(name))
                .findFirst()
                .orElseThrow(() -> SqlErrors.of(SqlErrors.PROTOCOL_VIOLATION, "The request names no known listing"));
    }

    String sql(List<String> tables) {
        return sql.replace(NAMES, tables.stream().map(SqlText::quoteText).collect(Collectors.joining(", ")));
    }
}
