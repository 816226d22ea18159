package dev.asterism.compat.suite;

import dev.asterism.benchmarks.suite.Tpcds;
import dev.asterism.benchmarks.suite.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All of TPC-H and TPC-DS beside DuckDB: on little data by default, and on enough that few answers are empty. */
class TpcTest {
    private static final int TPCH_QUERIES = 22;
    private static final int TPCDS_TEXTS = 103;

    @TempDir
    Path folder;

    @Test
    void tpchOnLittleData() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(SuiteComparison.besideDuckDb(new Tpch(), 0.01, folder), TPCH_QUERIES);
    }

    @Test
    @Tag("long")
    void tpch() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(SuiteComparison.besideDuckDb(new Tpch(), 1, folder), TPCH_QUERIES);
    }

    @Test
    void tpcdsOnLittleData() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(SuiteComparison.besideDuckDb(new Tpcds(), 0.01, folder), TPCDS_TEXTS);
    }

    @Test
    @Tag("long")
    void tpcds() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(SuiteComparison.besideDuckDb(new Tpcds(), 1, folder), TPCDS_TEXTS);
    }
}
