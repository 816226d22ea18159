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
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The Star Schema Benchmark in a folder: one database that Spark loaded, and one that the engine did, for the answers. */
record SsbOnSpark(SparkSession spark, Path folder) {
    private static final Ssb SUITE = new Ssb();

    List<Query> queries() {
        return SUITE.queries();
    }

    List<String> tableNames() {
        return SUITE.tables().stream().map(SuiteTable::name).toList();
    }

    Path database() {
        return folder.resolve("loaded-by-spark");
    }

    private Connection singleNode() throws SQLException {
        return Engine.connect("jdbc:asterism:file:" + folder.resolve("single-node"));
    }

    /** Generates the files. Declares the tables, all their keys and the star in Asterism, then fills them from Spark. */
    void load(double scale, String... catalogOptions) throws IOException, SQLException {
        Path csv = Files.createDirectories(folder.resolve("csv"));
        SUITE.generate(scale, csv);
        try (Connection single = singleNode()) {
            SUITE.load(single, csv, false);
        }
        Engine.run(
                database(),
                Stream.concat(
                                SUITE.tables().stream().map(table -> table.createStatement(true)),
                                FlatSsb.DECLARATION.stream())
                        .collect(Collectors.joining(";\n")));
        Sparks.use(spark, database(), catalogOptions);
        for (SuiteTable table : SUITE.tables()) {
            spark.read()
                    .schema(spark.table(table.name()).schema())
                    .option("header", true)
                    .option("delimiter", "|")
                    .csv(table.file(csv).toString())
                    .write()
                    .insertInto(table.name());
        }
    }

    /** Runs every query on the flat star and some as joins, then verifies the database. */
    void check(List<Query> asJoins) throws IOException, InterruptedException, SQLException {
        Map<String, List<String>> expected = expectedAnswers();
        for (Query query : queries()) {
            Dataset<Row> flat = spark.sql(flat(query));
            assertThat(flat.queryExecution().executedPlan().toString())
                    .contains("Asterism: StarJoinExec", "PushedAggregates");
            assertAnswer(flat(query), Sparks.rows(flat), expected.get(query.name()));
        }
        for (Query query : asJoins) {
            assertAnswer(query.sql(), Sparks.rows(spark, query.sql()), expected.get(query.name()));
        }
        Engine.assertSound(database());
    }

    /** By the queries' names. */
    Map<String, List<String>> expectedAnswers() throws SQLException {
        Map<String, List<String>> answers = new HashMap<>();
        try (Connection single = singleNode()) {
            for (Query query : queries()) {
                answers.put(query.name(), Engine.rows(single, query.sql()));
            }
        }
        return answers;
    }

    /** The query on the flat star, with no join conditions. */
    static String flat(Query query) {
        return query.sql()
                .replaceAll("(?is)\\bfrom\\b.*?\\bwhere\\b", "from ssb_flat where")
                .replaceAll("lo_\\w+ = [cpsd]_\\w*key\\s+and", "");
    }

    /** Rows may tie in a query's order, so they are compared as a bag. */
    static void assertAnswer(String sql, List<String> rows, List<String> expected) {
        assertThat(rows.stream().sorted())
                .as(sql)
                .isEqualTo(expected.stream().sorted().toList());
    }
}
