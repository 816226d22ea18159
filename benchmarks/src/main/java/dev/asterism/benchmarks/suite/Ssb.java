package dev.asterism.benchmarks.suite;

import dev.asterism.server.demo.SsbGenerator;
import dev.asterism.server.demo.SsbTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The Star Schema Benchmark. */
public final class Ssb implements Suite {
    /** Deletes a tenth of the facts and updates a hundredth, scattered by a hash that every engine computes alike. */
    public static final List<String> SCATTERED_CHANGES = List.of(
            "DELETE FROM lineorder WHERE (lo_orderkey * 2654435761 + lo_partkey * 40503000017) % 1000003 % 10 = 0",
            "UPDATE lineorder SET lo_revenue = lo_revenue + 1"
                    + " WHERE (lo_orderkey * 2246822519 + lo_partkey * 32664899171) % 999983 % 100 = 0");

    /** Not one of the benchmark's queries. It sums every fact, where those sum a few hundredths of them at most. */
    public static final Query TOTAL_BY_YEAR = new Query(
            "by_year",
            "SELECT d_year, sum(lo_revenue) FROM lineorder, date WHERE lo_orderdate = d_datekey GROUP BY d_year ORDER BY d_year");

    @Override
    public List<SuiteTable> tables() {
        return Arrays.stream(SsbTable.values()).map(Ssb::describe).toList();
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        SsbGenerator generator = new SsbGenerator(scale);
        for (SsbTable table : SsbTable.values()) {
            generator.write(table, describe(table).file(folder));
        }
    }

    @Override
    public List<Query> queries() {
        return Stream.of("1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2", "3.3", "3.4", "4.1", "4.2", "4.3")
                .map(name -> Query.read("ssb", name))
                .toList();
    }

    private static SuiteTable describe(SsbTable table) {
        return new SuiteTable(table.tableName(), table.columns(), table.keys());
    }
}
