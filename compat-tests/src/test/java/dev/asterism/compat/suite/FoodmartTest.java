package dev.asterism.compat.suite;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.setup.Setup;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Mondrian's queries beside DuckDB. H2 would take hours over them. */
class FoodmartTest {
    @TempDir
    Path folder;

    @Test
    void everyFiftiethQuery() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(compareEvery(50), 136);
    }

    @Test
    @Tag("long")
    void allQueries() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(compareEvery(1), 6_761);
    }

    private Findings compareEvery(int stride) throws IOException, SQLException {
        Foodmart foodmart = new Foodmart();
        foodmart.generate(1, folder);
        List<Query> all = foodmart.queries();
        List<Query> queries = IntStream.iterate(0, i -> i < all.size(), i -> i + stride)
                .mapToObj(all::get)
                .toList();
        try (Connection asterism = Setup.EMBEDDED.inMemory();
                Connection duckDb = Oracle.DUCKDB.open()) {
            foodmart.load(asterism, folder, false);
            foodmart.load(duckDb, folder, false);
            return SuiteComparison.compare("Foodmart", queries, asterism, duckDb, foodmart.gaps());
        }
    }
}
