package dev.asterism.spark;

import static dev.asterism.spark.Sparks.rows;
import static dev.asterism.spark.Sparks.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A standalone cluster whose executors have only Spark's jars, and are sent the connector's. */
class ClusterIT {
    private static SparkSession spark;

    @TempDir
    Path folder;

    /** Halts the executor that first calls it with a true condition, as abruptly as a kill. */
    private record Halt(String marker) implements UDF2<Long, Boolean, Long> {
        @Override
        public Long call(Long value, Boolean now) throws IOException {
            try {
                if (now) {
                    Files.createFile(Path.of(marker));
                    Runtime.getRuntime().halt(137);
                }
                return value;
            } catch (FileAlreadyExistsException haltedBefore) {
                return value;
            }
        }
    }

    @BeforeAll
    static void start() throws IOException, InterruptedException {
        spark = Sparks.cluster(
                1024,
                Map.of(
                        "spark.sql.shuffle.partitions", 2,
                        "spark.task.maxFailures", 2,
                        "spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    @Test
    void loadsASmallSsbAndAnswersAsTheEngineDoes() throws Exception {
        SsbOnSpark ssb = new SsbOnSpark(spark, folder);
        ssb.load(0.01, "extent_rows=16384");
        ssb.check(ssb.queries().stream()
                .filter(query -> query.name().matches("[14].1"))
                .toList());
    }

    @Test
    void anExecutorThatDiesDuringAReadLeavesTheAnswerRight() throws Exception {
        Path database = folder.resolve("database");
        use(spark, database, "extent_rows=10000", "partition_rows=20000");
        spark.sql("CREATE TABLE t AS SELECT id FROM range(100000)");
        Path marker = registerHalt();
        assertThat(rows(spark, "SELECT count(*), sum(halt(id, id = 75000)) FROM t"))
                .containsExactly("100000,4999950000");
        assertThat(marker).exists();
    }

    @Test
    void anExecutorThatDiesDuringAWriteGivesAllTheRowsOnceOrNone() throws Exception {
        Path database = folder.resolve("database");
        Engine.run(database, "CREATE TABLE t (id BIGINT)");
        use(spark, database, "extent_rows=1000");
        Path marker = registerHalt();
        // The task has written extents by the time it dies, and its second attempt succeeds.
        spark.sql("INSERT INTO t SELECT halt(id, id = 70000) FROM range(0, 100000, 1, 4)");
        assertThat(marker).exists();
        List<String> extents = Sparks.files(database, ".extent");
        assertThat(extents).hasSize(100);

        // Here its second attempt fails too.
        Files.delete(marker);
        assertThatThrownBy(
                        () -> spark.sql(
                                "INSERT OVERWRITE t SELECT if(halt(id, id = 70000) = 70001, raise_error('again'), -id) FROM range(0, 100000, 1, 4)"))
                .hasMessageContaining("again");
        assertThat(marker).exists();
        assertThat(Engine.rows(database, "SELECT count(*), count(DISTINCT id), sum(id) FROM t"))
                .containsExactly("100000,100000,4999950000");
        Engine.assertSound(database);
        assertThat(Sparks.files(database, ".extent")).noneMatch(name -> name.startsWith("STAGING"));
    }

    private Path registerHalt() {
        Path marker = folder.resolve("halted");
        spark.udf().register("halt", new Halt(marker.toString()), DataTypes.LongType);
        return marker;
    }
}
