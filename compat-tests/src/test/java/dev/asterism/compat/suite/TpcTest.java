package dev.asterism.compat.suite;

import static dev.asterism.compat.suite.SuiteComparison.assertAllPassed;
import static dev.asterism.compat.suite.SuiteComparison.besideDuckDb;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.Tpcds;
import dev.asterism.benchmarks.suite.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All of TPC-H and TPC-DS beside DuckDB: as published at scale factor 1, and adapted to find rows in little data. */
class TpcTest {
    private static final int TPCH_QUERIES = 22;
    private static final int TPCDS_TEXTS = 103;

    private final Suite tpch = new Tpch();

    @TempDir
    Path folder;

    @Test
    void tpchOnLittleData() throws IOException, SQLException {
        List<Query> queries = WiderFilters.apply("q17 | = 'MED BOX' | LIKE 'MED%'", tpch.queries());
        assertAllPassed(besideDuckDb(tpch, 0.01, queries, folder, Map.of()), TPCH_QUERIES);
    }

    @Test
    @Tag("long")
    void tpch() throws IOException, SQLException {
        assertAllPassed(besideDuckDb(tpch, 1, tpch.queries(), folder, Map.of()), TPCH_QUERIES);
    }

    @Test
    void tpcdsOnLittleData() throws IOException, SQLException {
        Suite dense = new DenseTpcds();
        assertAllPassed(besideDuckDb(dense, 0.01, dense.queries(), folder, Map.of()), TPCDS_TEXTS);
    }

    @Test
    @Tag("long")
    void tpcds() throws IOException, SQLException {
        Suite tpcds = new Tpcds();
        Map<String, Gap> gaps = Map.of("q78", Gap.EMPTY);
        assertAllPassed(besideDuckDb(tpcds, 1, tpcds.queries(), folder, gaps), TPCDS_TEXTS);
    }
}
