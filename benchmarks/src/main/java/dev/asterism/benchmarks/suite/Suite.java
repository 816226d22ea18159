package dev.asterism.benchmarks.suite;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;

/** A schema, a generator of its data, and queries. */
public interface Suite {

    /** In an order in which they can be loaded. */
    List<SuiteTable> tables();

    /** Writes each table's {@linkplain SuiteTable#file file}. */
    void generate(double scale, Path folder) throws IOException;

    List<Query> queries();

    /** Replacements for literals of queries in which {@link Variants} finds nothing else to change. */
    default Map<String, List<String>> spareLiterals() {
        return Map.of();
    }

    /** Loads generated files into Asterism or DuckDB, and leaves nothing for a later checkpoint to do. */
    default void load(Connection connection, Path folder, boolean withKeys) throws SQLException {
        for (SuiteTable table : tables()) {
            table.load(connection, folder, withKeys);
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("CHECKPOINT");
        }
    }
}
