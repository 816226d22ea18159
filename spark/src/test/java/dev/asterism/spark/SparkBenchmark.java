package dev.asterism.spark;

import dev.asterism.benchmarks.suite.Query;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.SparkSession;

/**
 * Times SSB in one cluster: on the flat star, as joins of Asterism's tables, and as joins over Parquet. Every answer is
 * checked against the single-node engine's. {@code bin/benchmark-spark} starts it.
 */
public final class SparkBenchmark {
    private static final int EXECUTOR_MEGABYTES = 2048;

    private SparkBenchmark() {}

    private record Contender(String name, SparkSession session, Function<Query, String> text) {}

    /** Takes an empty folder, the scale factor, and the number of timed rounds, which follow as many to warm up. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        double scale = Double.parseDouble(arguments[1]);
        int rounds = Integer.parseInt(arguments[2]);
        // One for each core: Spark's default of 200 would slow all three alike.
        try (SparkSession spark = Sparks.cluster(EXECUTOR_MEGABYTES, Map.of("spark.sql.shuffle.partitions", 2))) {
            SsbOnSpark ssb = new SsbOnSpark(spark, scale, folder);
            ssb.load();
            SparkSession parquet = spark.newSession();
            for (String table : ssb.tableNames()) {
                String files = folder.resolve("parquet").resolve(table).toString();
                spark.table(table).write().parquet(files);
                parquet.read().parquet(files).createOrReplaceTempView(table);
            }
            race(
                    ssb,
                    List.of(
                            new Contender("Parquet joins", parquet, Query::sql),
                            new Contender("Asterism joins", spark, Query::sql),
                            new Contender("flat star", spark, SsbOnSpark::flat)),
                    rounds);
        }
    }

    private static void race(SsbOnSpark ssb, List<Contender> contenders, int rounds) {
        List<Query> queries = ssb.queries();
        double[][][] millis = new double[queries.size()][contenders.size()][rounds];
        for (int round = -rounds; round < rounds; round++) {
            for (int query = 0; query < queries.size(); query++) {
                for (int place = 0; place < contenders.size(); place++) {
                    Contender contender = contenders.get(place);
                    long start = System.nanoTime();
                    List<String> rows =
                            Sparks.rows(contender.session(), contender.text().apply(queries.get(query)));
                    millis[query][place][Math.max(0, round)] = (System.nanoTime() - start) / 1e6;
                    ssb.assertAnswer(queries.get(query), rows);
                }
            }
        }
        System.out.printf("%-8s", "ms");
        contenders.forEach(contender -> System.out.printf("%16s", contender.name()));
        System.out.printf("%16s%n", "Parquet / star");
        double[] means = new double[contenders.size()];
        Arrays.fill(means, 1);
        for (int query = 0; query < queries.size(); query++) {
            double[] medians = Arrays.stream(millis[query])
                    .mapToDouble(SparkBenchmark::median)
                    .toArray();
            Arrays.setAll(means, place -> means[place] * Math.pow(medians[place], 1.0 / queries.size()));
            print(queries.get(query).name(), medians);
        }
        print("geomean", means);
    }

    private static void print(String name, double[] millis) {
        System.out.printf("%-8s", name);
        Arrays.stream(millis).forEach(time -> System.out.printf("%16.0f", time));
        System.out.printf("%16.2f%n", millis[0] / millis[millis.length - 1]);
    }

    private static double median(double[] times) {
        double[] sorted = Arrays.stream(times).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
