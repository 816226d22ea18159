package dev.asterism.spark;

import dev.asterism.benchmarks.suite.Query;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * Times SSB in one cluster, on the flat star and as joins over Parquet. Every answer is checked against the single-node
 * engine's. {@code bin/benchmark-spark} starts it.
 */
public final class SparkBenchmark {
    private static final int EXECUTOR_MEGABYTES = 2048;

    private SparkBenchmark() {}

    /**
     * Takes a folder that is empty or holds an earlier run's data, the scale factor, and the number of timed rounds, which
     * follow as many to warm up.
     */
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        double scale = Double.parseDouble(arguments[1]);
        int rounds = Integer.parseInt(arguments[2]);
        // One for each core: Spark's default of 200 would slow both sides.
        try (SparkSession spark = Sparks.cluster(EXECUTOR_MEGABYTES, Map.of("spark.sql.shuffle.partitions", 2))) {
            SsbOnSpark ssb = new SsbOnSpark(spark, folder);
            Path parquetFiles = folder.resolve("parquet");
            if (Files.notExists(folder.resolve("loaded"))) {
                ssb.load(scale);
                ssb.check(ssb.queries());
                System.out.println(
                        "Loaded by Spark. All queries agree with the engine, as joins and on the flat star.");
                ssb.tableNames()
                        .forEach(table -> spark.table(table)
                                .write()
                                .parquet(parquetFiles.resolve(table).toString()));
                Files.createFile(folder.resolve("loaded"));
            }
            if (rounds > 0) {
                Sparks.use(spark, ssb.database());
                SparkSession parquet = spark.newSession();
                ssb.tableNames()
                        .forEach(table -> parquet.read()
                                .parquet(parquetFiles.resolve(table).toString())
                                .createOrReplaceTempView(table));
                race(ssb, parquet, spark, rounds);
            }
        }
    }

    private static void race(SsbOnSpark ssb, SparkSession parquet, SparkSession asterism, int rounds)
            throws SQLException {
        List<Query> queries = ssb.queries();
        Map<String, List<String>> expected = ssb.expectedAnswers();
        double[][] joins = new double[queries.size()][rounds];
        double[][] star = new double[queries.size()][rounds];
        for (int round = -rounds; round < rounds; round++) {
            for (int i = 0; i < queries.size(); i++) {
                Query query = queries.get(i);
                joins[i][Math.max(0, round)] = millis(parquet, query.sql(), expected.get(query.name()));
                star[i][Math.max(0, round)] = millis(asterism, SsbOnSpark.flat(query), expected.get(query.name()));
            }
        }
        System.out.printf("%-8s%16s%16s%8s%n", "ms", "Parquet joins", "flat star", "ratio");
        for (int i = 0; i < queries.size(); i++) {
            print(queries.get(i).name(), median(joins[i]), median(star[i]));
        }
        print("geomean", geometricMean(joins), geometricMean(star));
    }

    private static double millis(SparkSession spark, String sql, List<String> expected) {
        long start = System.nanoTime();
        List<String> rows = Sparks.rows(spark, sql);
        long end = System.nanoTime();
        SsbOnSpark.assertAnswer(sql, rows, expected);
        return (end - start) / 1e6;
    }

    private static void print(String name, double joins, double star) {
        System.out.printf(Locale.ROOT, "%-8s%16.0f%16.0f%8.2f%n", name, joins, star, joins / star);
    }

    private static double geometricMean(double[][] times) {
        return Math.exp(Arrays.stream(times)
                .mapToDouble(query -> Math.log(median(query)))
                .average()
                .orElseThrow());
    }

    private static double median(double[] times) {
        double[] sorted = Arrays.stream(times).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
