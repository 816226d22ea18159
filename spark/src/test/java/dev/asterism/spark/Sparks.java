package dev.asterism.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Starts Spark, on loopback and with no web UI. A JVM can have one at a time. */
final class Sparks {
    private static final AtomicInteger CATALOGS = new AtomicInteger();
    private static SparkSession local;

    private Sparks() {}

    /** A new session of the one local Spark, which is set up for many tiny queries. */
    static synchronized SparkSession local() {
        if (local == null) {
            local = builder("local[2]")
                    .config("spark.sql.shuffle.partitions", 1)
                    .config("spark.sql.adaptive.enabled", false)
                    .config("spark.sql.codegen.wholeStage", false)
                    .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
                    .config("spark.sql.datetime.java8API.enabled", true)
                    .config("spark.sql.session.timeZone", "UTC")
                    .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                    .getOrCreate();
        }
        SparkSession session = local.newSession();
        SparkSession.setActiveSession(session);
        return session;
    }

    /** A standalone master and two workers, each with an executor process of one core, which is sent the connector's jar. */
    static synchronized SparkSession cluster(int executorMegabytes, Map<String, Object> settings)
            throws IOException, InterruptedException {
        if (local != null) {
            local.stop();
            local = null;
        }
        Files.write(Path.of(System.getenv("SPARK_HOME"), "RELEASE"), new byte[0]);
        SparkSession spark = builder("local-cluster[2,1,%d]".formatted(executorMegabytes))
                .config("spark.executor.memory", executorMegabytes + "m")
                .config("spark.jars", System.getProperty("asterism.connector"))
                .config("spark.executor.extraClassPath", System.getProperty("asterism.testClasses"))
                .config(settings)
                .getOrCreate();
        awaitExecutors(spark);
        return spark;
    }

    private static void awaitExecutors(SparkSession spark) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(5);
        // The driver is listed too.
        while (spark.sparkContext().statusTracker().getExecutorInfos().length < 3) {
            assertThat(deadline - System.nanoTime())
                    .as("time left for the executors to start")
                    .isPositive();
            Thread.sleep(100);
        }
    }

    private static SparkSession.Builder builder(String master) {
        return SparkSession.builder()
                .master(master)
                .appName("asterism")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config(
                        "spark.sql.warehouse.dir",
                        Path.of(System.getenv("SPARK_HOME"), "warehouse").toString());
    }

    /** Adds a catalog with options such as {@code snapshot=s}, makes it the session's current one, and returns its name. */
    static String use(SparkSession spark, Path database, String... options) {
        String name = "lake" + CATALOGS.incrementAndGet();
        spark.conf().set("spark.sql.catalog." + name, "dev.asterism.spark.AsterismCatalog");
        spark.conf().set("spark.sql.catalog." + name + ".path", database.toString());
        for (String option : options) {
            String[] parts = option.split("=", 2);
            spark.conf().set("spark.sql.catalog." + name + "." + parts[0], parts[1]);
        }
        spark.catalog().setCurrentCatalog(name);
        return name;
    }

    static List<String> rows(SparkSession spark, String sql) {
        return rows(spark.sql(sql));
    }

    /** Each row as its values with commas between. */
    static List<String> rows(Dataset<Row> query) {
        return query.collectAsList().stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(row::get)
                        .map(value ->
                                value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value))
                        .collect(Collectors.joining(",")))
                .toList();
    }

    /** The physical plan, with nothing cut short. */
    static String plan(SparkSession spark, String sql) {
        spark.conf().set("spark.sql.maxMetadataStringLength", 10_000);
        return spark.sql(sql).queryExecution().executedPlan().toString();
    }

    static void assertFails(String state, String part, ThrowingCallable call) {
        assertThatThrownBy(call).hasMessageContaining(state).hasMessageContaining(part);
    }

    /** The names in a folder, and in the folders within it, that end so. */
    static List<String> files(Path folder, String suffix) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> folder.relativize(path).toString())
                    .filter(name -> name.endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }
}
