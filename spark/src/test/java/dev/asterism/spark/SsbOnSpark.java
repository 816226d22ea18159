package dev.asterism.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.FlatSsb;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Ssb;
import dev.asterism.benchmarks.suite.SuiteTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** The Star Schema Benchmark: its files, its load through Spark, and the single-node engine's answers. */
final class SsbOnSpark {
    private final Ssb suite = new Ssb();
    private final SparkSession spark;
    private final Path csv;
    private final Path database;
    private final Map<String, List<String>> expected = new HashMap<>();

    /** Generates the files, and loads them into a database of the engine's own for the answers. */
    SsbOnSpark(SparkSession spark, double scale, Path folder) throws IOException, SQLException {
        this.spark = spark;
        this.csv = Files.createDirectories(folder.resolve("csv"));
        this.database = folder.resolve("loaded-by-spark");
        suite.generate(scale, csv);
        try (Connection single = Engine.connect("jdbc:asterism:file:" + folder.resolve("single-node"))) {
            suite.load(single, csv, false);
            for (Query query : queries()) {
                expected.put(query.name(), Engine.rows(single, query.sql()));
            }
        }
    }

    List<Query> queries() {
        return suite.queries();
    }

    List<String> tableNames() {
        return suite.tables().stream().map(SuiteTable::name).toList();
    }

    Path database() {
        return database;
    }

    /** Declares the tables, all their keys and the star in Asterism, then fills the tables from Spark. */
    void load(String... catalogOptions) throws SQLException {
        Engine.run(
                database,
                Stream.concat(
                                suite.tables().stream().map(table -> table.createStatement(true)),
                                FlatSsb.DECLARATION.stream())
                        .collect(Collectors.joining(";\n")));
        Sparks.use(spark, database, catalogOptions);
        for (SuiteTable table : suite.tables()) {
            spark.read()
                    .schema(spark.table(table.name()).schema())
                    .option("header", true)
                    .option("delimiter", "|")
                    .csv(table.file(csv).toString())
                    .write()
                    .insertInto(table.name());
        }
    }

    /** The query on the flat star, with no join conditions. */
    static String flat(Query query) {
        return query.sql()
                .replaceAll("(?is)\\bfrom\\b.*?\\bwhere\\b", "from ssb_flat where")
                .replaceAll("lo_\\w+ = [cpsd]_\\w*key\\s+and", "");
    }

    /** Rows may tie in a query's order, so they are compared as a bag. */
    void assertAnswer(Query query, List<String> rows) {
        assertThat(rows.stream().sorted())
                .as("query %s", query.name())
                .isEqualTo(expected.get(query.name()).stream().sorted().toList());
    }
}
