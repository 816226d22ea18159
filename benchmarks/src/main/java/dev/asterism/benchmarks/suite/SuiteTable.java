package dev.asterism.benchmarks.suite;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * A table of a suite, whose rows are in a CSV file with a header line and {@code |} between fields.
 *
 * @param columns the column definitions of its {@code CREATE TABLE}
 * @param keys its table constraints; empty when the suite declares none
 */
public record SuiteTable(String name, String columns, String keys) {

    public Path file(Path folder) {
        return folder.resolve(name + ".csv");
    }

    public String createStatement(boolean withKeys) {
        return "CREATE TABLE %s (%s)".formatted(name, withKeys && !keys.isEmpty() ? columns + ", " + keys : columns);
    }

    public String copyStatement(Path folder) {
        return "COPY %s FROM '%s' (FORMAT csv, HEADER true, DELIMITER '|')"
                .formatted(name, file(folder).toString().replace("'", "''"));
    }

    /** Creates and fills the table, in SQL that Asterism and DuckDB share. */
    public void load(Connection connection, Path folder, boolean withKeys) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(createStatement(withKeys));
            statement.execute(copyStatement(folder));
        }
    }
}
