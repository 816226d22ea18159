package dev.asterism.server.shell;

import dev.asterism.jdbc.error.SqlErrors;
import dev.asterism.server.output.OutputFormat;
import dev.asterism.server.terminal.VisibleText;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What {@code \d} and its kin show. */
final class CatalogReports {
    private static final String RELATIONS =
            "SELECT table_schema AS schema, table_name AS name, lower(table_type) AS type,"
                    + " remarks AS comment FROM information_schema.tables WHERE %s ORDER BY 1, 2";
    private static final String INDEXES = "SELECT table_schema AS schema, table_name AS \"table\", index_name AS name,"
            + " string_agg(column_name, ', ' ORDER BY ordinal_position) AS columns"
            + " FROM information_schema.index_columns WHERE %s OR %s GROUP BY 1, 2, 3 ORDER BY 1, 2, 3";
    private static final String SCHEMAS =
            "SELECT schema_name AS name FROM information_schema.schemata WHERE %s ORDER BY 1";
    private static final String SEQUENCES = "SELECT sequence_schema AS schema, sequence_name AS name, data_type AS type"
            + " FROM information_schema.sequences WHERE %s ORDER BY 1, 2";
    private static final String FUNCTIONS =
            "SELECT routine_schema AS schema, routine_name AS name, lower(function_kind) AS kind"
                    + " FROM information_schema.routines WHERE %s ORDER BY 1, 2";
    private static final String REFERRERS = """
            SELECT link.constraint_schema || '.' || link.table_name AS referenced_by,
                string_agg(part.column_name, ', ' ORDER BY part.ordinal_position) AS columns,
                link.constraint_name AS foreign_key, lower(link.delete_rule) AS on_delete
            FROM information_schema.referential_constraints link
            JOIN information_schema.table_constraints parent ON parent.constraint_schema = link.unique_constraint_schema
                AND parent.constraint_name = link.unique_constraint_name AND parent.constraint_type IN ('PRIMARY KEY', 'UNIQUE')
            JOIN information_schema.key_column_usage part ON part.constraint_schema = link.constraint_schema
                AND part.constraint_name = link.constraint_name AND part.table_name = link.table_name
            WHERE parent.table_schema = %s AND parent.table_name = %s
            GROUP BY 1, 3, 4 ORDER BY 1, 3""";

    private record Relation(String schema, String name, String type) {
        String written() {
            return '"' + schema.replace("\"", "\"\"") + "\".\"" + name.replace("\"", "\"\"") + '"';
        }
    }

    private final StatementRunner runner;

    CatalogReports(StatementRunner runner) {
        this.runner = runner;
    }

    /** Returns false for a command that is none of these. */
    boolean show(String command, String argument) throws SQLException, IOException {
        NamePattern pattern = NamePattern.of(argument);
        switch (command) {
            case "\\d" -> {
                if (argument.isEmpty()) {
                    report(relations(pattern, "TRUE"));
                } else {
                    describe(pattern, argument);
                }
            }
            case "\\dt" -> report(relations(pattern, "table_type NOT LIKE '%VIEW'"));
            case "\\dv" -> report(relations(pattern, "table_type IN ('VIEW', 'SYSTEM VIEW')"));
            case "\\dm" -> report(relations(pattern, "table_type = 'MATERIALIZED VIEW'"));
            case "\\di" ->
                report(INDEXES.formatted(
                        pattern.on("table_schema", "index_name"), pattern.on("table_schema", "table_name")));
            case "\\dn" -> report(SCHEMAS.formatted(pattern.on("catalog_name", "schema_name")));
            case "\\ds" -> report(SEQUENCES.formatted(pattern.on("sequence_schema", "sequence_name")));
            case "\\df" -> report(FUNCTIONS.formatted(pattern.on("routine_schema", "routine_name")));
            default -> {
                return false;
            }
        }
        return true;
    }

    /** The system's own are listed only for a pattern with a schema. */
    private static String relations(NamePattern pattern, String kinds) {
        return RELATIONS.formatted(kinds + " AND " + pattern.on("table_schema", "table_name")
                + (pattern.schema() == null ? " AND table_type <> 'SYSTEM VIEW'" : ""));
    }

    private void describe(NamePattern pattern, String written) throws SQLException, IOException {
        List<Relation> found = matching(pattern);
        if (found.isEmpty() && pattern.hasWildcards()) {
            throw SqlErrors.of(SqlErrors.INVALID_ARGUMENT, SqlErrors.oneLine("No table or view matches " + written));
        } else if (found.isEmpty()) {
            report("DESCRIBE " + written);
        }
        for (Relation relation : found) {
            runner.tell(VisibleText.of(relation.schema() + "." + relation.name() + " (" + relation.type() + ")"));
            report("DESCRIBE " + relation.written());
            if (!relation.type().startsWith("system")) {
                showDefinition(relation);
                String referrers = REFERRERS.formatted(
                        NamePattern.literal(relation.schema()), NamePattern.literal(relation.name()));
                if (hasRows(referrers)) {
                    report(referrers);
                }
            }
        }
    }

    /** A plain name means the table of the current schema, if there is one. */
    private List<Relation> matching(NamePattern pattern) throws SQLException {
        List<Relation> found = new ArrayList<>();
        try (Statement statement = runner.connection().createStatement();
                ResultSet rows = statement.executeQuery(relations(pattern, "TRUE"))) {
            while (rows.next()) {
                found.add(new Relation(rows.getString(1), rows.getString(2), rows.getString(3)));
            }
        }
        String current = runner.connection().getSchema();
        List<Relation> near = found.stream()
                .filter(relation -> relation.schema().equalsIgnoreCase(current)
                        || relation.schema().startsWith("pg_temp"))
                .toList();
        return pattern.schema() != null || pattern.hasWildcards() || near.isEmpty() ? found : near;
    }

    /** A role may see a table's columns and not its definition. */
    private void showDefinition(Relation relation) throws SQLException, IOException {
        try {
            report("SHOW CREATE TABLE " + relation.written());
        } catch (SQLException failure) {
            if (!SqlErrors.NOT_ALLOWED.equals(failure.getSQLState())) {
                throw failure;
            }
        }
    }

    private boolean hasRows(String sql) throws SQLException {
        try (Statement statement = runner.connection().createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            return rows.next();
        }
    }

    private void report(String sql) throws SQLException, IOException {
        Presentation usual = runner.presentation();
        runner.present(usual.withMaxRows(OutputFormat.ALL_ROWS).withTiming(false));
        try {
            runner.run(sql);
        } finally {
            runner.present(usual);
        }
    }
}
