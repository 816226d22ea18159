package dev.asterism.spark;

import static dev.asterism.spark.Sparks.assertFails;
import static dev.asterism.spark.Sparks.plan;
import static dev.asterism.spark.Sparks.rows;
import static dev.asterism.spark.Sparks.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadIT {
    private static final String NUMBERS = """
            CREATE TABLE t (id INTEGER PRIMARY KEY, v INTEGER);
            INSERT INTO t SELECT n, n % 10 FROM generate_series(1, 320) AS g(n)""";

    private final SparkSession spark = Sparks.local();

    @TempDir
    Path database;

    @Test
    void runsOnTheSparkThatWasPicked() {
        assertThat(spark.version()).isEqualTo(System.getProperty("asterism.spark"));
    }

    /** Such a task hands Spark nothing until it has read every row, so Spark itself could not stop it. */
    @Test
    void aCancelledTaskStopsInsideAnAggregate() throws Exception {
        Engine.run(database, NUMBERS);
        use(spark, database);
        String query = "SELECT v, sum(id) FROM t GROUP BY v";
        BatchScanExec scan = (BatchScanExec)
                spark.sql(query).queryExecution().executedPlan().collectLeaves().head();
        TaskContext task = TaskContext$.MODULE$.empty();
        TaskContext$.MODULE$.setTaskContext(task);
        try (PartitionReader<ColumnarBatch> reader =
                scan.readerFactory().createColumnarReader(scan.batch().planInputPartitions()[0])) {
            task.markInterrupted("a test cancels it");
            assertFails("57014", "cancelled", reader::next);
        } finally {
            TaskContext$.MODULE$.unset();
        }
        assertThat(rows(spark, query)).hasSize(10);
    }

    @Test
    void aNumericArrivesExactlyOrFails() throws Exception {
        Engine.run(database, """
                CREATE TABLE given (id INTEGER, x NUMERIC);
                CREATE TABLE copied (id INTEGER, x NUMERIC);
                CREATE TABLE tiny AS SELECT 1e-30 AS x;
                INSERT INTO given VALUES (1, 2.50), (2, 1.0 / 3), (3, NULL)""");
        use(spark, database);
        spark.sql("INSERT INTO copied SELECT * FROM given");
        assertThat(rows(spark, "SELECT sum(x), max(x), count(x) FROM copied WHERE x > 0.3"))
                .containsExactly("2.83333333333333333333,2.50000000000000000000,2");
        assertThatThrownBy(() -> rows(spark, "SELECT x FROM tiny"))
                .hasStackTraceContaining("does not fit DECIMAL(38,20) exactly");
    }

    @Test
    void everyTypeSurvivesBothDirections() throws Exception {
        String columns = """
                id INTEGER, b BOOLEAN, i1 TINYINT, i2 SMALLINT, i8 BIGINT, f4 REAL, f8 DOUBLE, d DECIMAL(12, 2),
                w DECIMAL(38, 10), c CHAR(4), s VARCHAR(9), x VARBINARY, day DATE, clock TIME, ts TIMESTAMP,
                tz TIMESTAMP WITH TIME ZONE, u UUID""";
        Engine.run(database, """
                CREATE TABLE a (%1$s);
                CREATE TABLE b (%1$s);
                INSERT INTO a VALUES
                  (1, TRUE, -128, -32768, -9223372036854775807 - 1, 'NaN', '-Infinity', -9999999999.99,
                   -9999999999999999999999999999.9999999999, 'ab', 'é😀 ', X'00ff', '0001-01-01', '00:00:00',
                   '0001-01-01 00:00:00', '1582-10-10 12:00:00+00', '00000000-0000-0000-0000-000000000001'),
                  (2, FALSE, 127, 32767, 9223372036854775807, 1.5, 1e-300, 0.01, 1, '', '', X'', '9999-12-31',
                   '23:59:59.999999', '9999-12-31 23:59:59.999999', '2024-03-10 02:30:00.000001-05',
                   'ffffffff-ffff-ffff-ffff-fffffffffffe');
                INSERT INTO a (id) SELECT n FROM generate_series(3, 100) AS g(n);
                CHECKPOINT;
                INSERT INTO a (id) VALUES (101), (102);
                DELETE FROM a WHERE id > 3 AND id <> 102;
                ALTER TABLE a ADD COLUMN late INTEGER DEFAULT 7;
                ALTER TABLE b ADD COLUMN late INTEGER""".formatted(columns));
        spark.conf().set("spark.sql.codegen.wholeStage", true);
        spark.conf().set("spark.sql.session.timeZone", "America/New_York");
        use(spark, database);
        List<String> expected = List.of(
                "1,true,-128,-32768,-9223372036854775808,NaN,-Infinity,-9999999999.99,"
                        + "-9999999999999999999999999999.9999999999,ab,é😀 ,00ff,0001-01-01,00:00:00,0001-01-01T00:00,"
                        + "1582-10-10T12:00:00Z,00000000-0000-0000-0000-000000000001,7",
                "2,false,127,32767,9223372036854775807,1.5,1.0E-300,0.01,1.0000000000,,,,9999-12-31,23:59:59.999999,"
                        + "9999-12-31T23:59:59.999999,2024-03-10T07:30:00.000001Z,ffffffff-ffff-ffff-ffff-fffffffffffe,7",
                "3" + ",null".repeat(16) + ",7",
                "102" + ",null".repeat(16) + ",7");
        assertThat(rows(spark, "SELECT * FROM a")).isEqualTo(expected);

        spark.sql("INSERT INTO b SELECT * FROM a");
        spark.sql("CREATE TABLE c AS SELECT * FROM a");
        assertThat(rows(spark, "SELECT * FROM c")).isEqualTo(expected);
        assertThat(Engine.rows(database, "SELECT * FROM b ORDER BY id"))
                .isEqualTo(Engine.rows(database, "SELECT * FROM a ORDER BY id"));
    }

    @Test
    void aNamedSnapshotStaysTheSameWhileItsServerWritesCompactsAndVacuums() throws Exception {
        Engine.run(database, NUMBERS + ";\nDELETE FROM t WHERE id % 7 = 0");
        String query = "SELECT v, count(*), sum(id) FROM t GROUP BY v ORDER BY v";
        List<String> expected;
        try (Engine.Server server = Engine.Server.start(database);
                Connection connection = Engine.connect(server.url())) {
            Engine.run(connection, """
                    INSERT INTO t VALUES (1000, 3);
                    CREATE TEMPORARY TABLE private_rows (n INTEGER);
                    CREATE SNAPSHOT "Night/1\"""");
            expected = Engine.rows(connection, query);
            assertFails("55006", "CREATE SNAPSHOT", () -> {
                use(spark, database);
                spark.sql("INSERT INTO t VALUES (0, 0)");
            });
            assertFails("55006", "another process has it open", () -> spark.sql(query));

            use(spark, database, "snapshot=night/1");
            assertThat(rows(spark, "SHOW NAMESPACES")).containsExactly("public");
            assertFails("25006", "cannot change snapshot", () -> spark.sql("INSERT INTO t VALUES (0, 0)"));
            assertFails("25006", "cannot change snapshot", () -> spark.sql("DROP TABLE t"));
            CompletableFuture<Void> churn = CompletableFuture.runAsync(() -> churn(connection));
            do {
                assertThat(rows(spark, query)).isEqualTo(expected);
            } while (!churn.isDone());
            churn.join();
        }
        Engine.run(database, "DROP TABLE t;\nVACUUM");
        // Under another path, so that no block comes from the cache.
        Path moved = Files.move(database, database.resolveSibling(database.getFileName() + "-moved"));
        try {
            use(spark, moved);
            assertThat(rows(spark, query.replace("FROM t", "FROM t VERSION AS OF 'NIGHT/1'")))
                    .isEqualTo(expected);
        } finally {
            Files.move(moved, database);
        }
        Engine.run(database, "DROP SNAPSHOT \"night/1\"");
        assertThat(Sparks.files(database, ".extent")).isEmpty();
        assertFails("42704", "does not exist", () -> {
            use(spark, database, "snapshot=night/1");
            spark.sql(query);
        });
    }

    private static void churn(Connection connection) {
        try {
            for (int round = 0; round < 10; round++) {
                Engine.run(connection, """
                        UPDATE t SET v = v + 1;
                        DELETE FROM t WHERE id %% 10 = %1$d;
                        INSERT INTO t VALUES (2000 + %1$d, 0);
                        CHECKPOINT;
                        VACUUM""".formatted(round));
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void readsABackupAndChangesNothingInIt(@TempDir Path backups) throws Exception {
        Path backup = backups.resolve("copy");
        try (Connection connection = Engine.open(database)) {
            Engine.run(connection, NUMBERS + ";\nDELETE FROM t WHERE v = 0;\nBACKUP TO '" + backup + "'");
            List<String> files = Sparks.files(backup, "");
            byte[] manifest = Files.readAllBytes(backup.resolve("MANIFEST"));
            use(spark, backup);
            assertThat(rows(spark, "SELECT count(*), sum(v) FROM t")).containsExactly("288,1440");
            assertThat(Sparks.files(backup, "")).isEqualTo(files);
            assertThat(backup.resolve("MANIFEST")).hasBinaryContent(manifest);
        }
    }

    @Test
    void beingRefusedByAnEngineInTheSameProcessLeavesItsLockAlone() throws Exception {
        try (Connection connection = Engine.open(database)) {
            Engine.run(connection, NUMBERS);
            for (int attempt = 0; attempt < 2; attempt++) {
                assertFails("55006", "this process has it open", () -> {
                    use(spark, database);
                    spark.sql("SELECT * FROM t");
                });
            }
            Process other = Engine.command("check", database.toString());
            assertThat(other.getInputStream()).asString(StandardCharsets.UTF_8).contains("another process has it open");
        }
        assertThat(rows(spark, "SELECT count(*) FROM t")).containsExactly("320");
    }

    @Test
    void prunesExtentsAndReportsWhatIsLeft() throws Exception {
        Engine.run(database, NUMBERS + ";\nDELETE FROM t WHERE id = 1");
        use(spark, database, "partition_rows=32");
        assertThat(spark.sql("SELECT * FROM t").rdd().getNumPartitions()).isEqualTo(10);
        Dataset<Row> few = spark.sql("SELECT id FROM t WHERE id IN (2, 300) OR id BETWEEN 33 AND 34");
        assertThat(few.rdd().getNumPartitions()).isEqualTo(3);
        assertThat(rows(few)).containsExactly("2", "33", "34", "300");
        assertThat(rows(spark, "SELECT count(*), sum(v) FROM t WHERE id > 1000"))
                .containsExactly("0,null");
        assertThat(plan(spark, "SELECT id FROM t LIMIT 3")).contains("PushedLimit: 3");
        assertThat(rows(spark, "SELECT id FROM t LIMIT 3")).containsExactly("2", "3", "4");

        spark.conf().set("spark.sql.cbo.enabled", true);
        Statistics statistics = spark.sql("SELECT id FROM t WHERE id <= 40")
                .queryExecution()
                .optimizedPlan()
                .stats();
        assertThat(statistics.rowCount().get().intValue()).isEqualTo(63);
        assertThat(statistics.attributeStats().values().head().max().get()).isEqualTo(320);
    }

    @Test
    void aJoinsKeysFilterTheScanAtRunTime() throws Exception {
        Engine.run(database, NUMBERS);
        use(spark, database);
        spark.createDataset(List.of("5a", "99b"), org.apache.spark.sql.Encoders.STRING())
                .repartition(1)
                .localCheckpoint()
                .createOrReplaceTempView("wanted");
        Dataset<Row> join = spark.sql("""
                SELECT /*+ BROADCAST(w) */ t.id FROM t
                JOIN (SELECT int(left(value, length(value) - 1)) AS id FROM wanted WHERE value LIKE '%a') w ON t.id = w.id""");
        assertThat(rows(join)).containsExactly("5");
        assertThat(join.queryExecution()
                        .executedPlan()
                        .collectLeaves()
                        .head()
                        .metrics()
                        .apply("numOutputRows")
                        .value())
                .isEqualTo(1);
    }

    @Test
    void aQuerySeesOneStateHoweverItsPartsWereDefined() throws Exception {
        Engine.run(database, NUMBERS);
        use(spark, database);
        Dataset<Row> before = spark.table("t");
        spark.sql("INSERT OVERWRITE t VALUES (1, 1)");
        assertThat(before.union(spark.table("t")).count()).isEqualTo(2);

        spark.sql("REPLACE TABLE t (other STRING)");
        assertFails("40001", "its columns changed", before::count);
    }

    @Test
    void showsTablesAndStarsUnderNamesOfAnyCase() throws Exception {
        Engine.run(database, """
                CREATE SCHEMA Shop;
                CREATE TABLE Shop.Item (Id INTEGER PRIMARY KEY, "a.b `c`" VARCHAR);
                INSERT INTO Shop.Item VALUES (1, 'x');
                CREATE VIEW Shop.Plain AS SELECT * FROM Shop.Item;
                CREATE STAR SCHEMA Shop.Twice ON Shop.Item AS a (JOIN Shop.Item AS b ON a.Id = b.Id)""");
        String lake = use(spark, database);
        assertThat(rows(spark, "SHOW TABLES IN shop")).containsExactlyInAnyOrder("Shop,Item,false", "Shop,Twice,false");
        assertThat(rows(
                        spark,
                        "SELECT max(ID) FROM %s.SHOP.item WHERE `A.B ``C``` = 'x' GROUP BY `a.b ``c```"
                                .formatted(lake)))
                .containsExactly("1");
        assertFails("0A000", "view \"Plain\"", () -> spark.sql("SELECT * FROM shop.plain"));
        assertFails("42809", "star schema", () -> spark.sql("INSERT INTO shop.twice SELECT * FROM shop.twice"));
        assertFails("42P01", "cannot be found", () -> spark.sql("SELECT * FROM nothing"));
        assertFails("22023", "snapshto is not an option", () -> use(spark, database, "snapshto=x"));
        assertFails("22023", "not a URL", () -> use(spark, database, "path=s3a://bucket/lake"));
    }

    @Test
    void theJarHasNoClassOutsideItsOwnPackage() throws IOException {
        try (ZipFile jar = new ZipFile(System.getProperty("asterism.connector"))) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> !name.endsWith("/")))
                    .contains("dev/asterism/spark/AsterismCatalog.class")
                    .filteredOn(
                            name -> !name.matches("dev/asterism/spark/.*|META-INF/(MANIFEST.MF|LICENSE.*|NOTICE.*)"))
                    .isEmpty();
        }
    }
}
