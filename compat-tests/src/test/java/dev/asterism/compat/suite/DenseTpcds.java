package dev.asterism.compat.suite;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.SuiteTable;
import dev.asterism.benchmarks.suite.Tpcds;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.script.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** TPC-DS for scale factor 0.01, with its data and some filters changed so that every query finds rows. */
final class DenseTpcds implements Suite {
    /** The table has 1,920,800 rows at any scale. These have every combination of its first six attributes. */
    private static final Map<String, Long> FIRST_ROWS = Map.of("customer_demographics", 39_200L);

    private final Tpcds published = new Tpcds();

    @Override
    public List<SuiteTable> tables() {
        return published.tables();
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        published.generate(scale, folder, FIRST_ROWS);
    }

    @Override
    public void load(Connection connection, Path folder, boolean withKeys) throws SQLException {
        published.load(connection, folder, withKeys);
        Sql.run(connection, Script.resource("/suite/tpcds-dense.sql").split(";\n"));
    }

    @Override
    public List<Query> queries() {
        return WiderFilters.apply(Script.resource("/suite/tpcds-filters.txt"), published.queries());
    }
}
