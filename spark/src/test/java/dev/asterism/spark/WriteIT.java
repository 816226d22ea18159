package dev.asterism.spark;

import static dev.asterism.spark.Sparks.assertFails;
import static dev.asterism.spark.Sparks.files;
import static dev.asterism.spark.Sparks.rows;
import static dev.asterism.spark.Sparks.use;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteIT {
    private static final CountDownLatch READING = new CountDownLatch(1);
    private static final CountDownLatch OVERWRITTEN = new CountDownLatch(1);

    private final SparkSession spark = Sparks.local();

    @TempDir
    Path database;

    @Test
    void createsAppendsOverwritesReplacesAndDrops() throws Exception {
        use(spark, database, "extent_rows=16");
        spark.sql("CREATE NAMESPACE s");
        spark.sql("CREATE TABLE s.t (id BIGINT NOT NULL, code CHAR(3) COMMENT 'short', name VARCHAR(5))");
        spark.sql("INSERT INTO s.t SELECT id, 'a', 'n' FROM range(0, 100, 1, 3)");
        spark.sql("SELECT 100L AS id, 'b' AS code, 'm' AS name").writeTo("s.t").append();
        assertThat(Engine.rows(database, "SELECT count(*), sum(id), max(code) FROM s.t"))
                .containsExactly("101,5050,b  ");

        spark.sql("INSERT OVERWRITE s.t SELECT * FROM s.t WHERE id < 10");
        assertThat(rows(spark, "SELECT count(*) FROM s.t")).containsExactly("10");
        spark.sql("CREATE OR REPLACE TABLE s.t AS SELECT id * 2 AS twice FROM s.t");
        assertThat(Engine.rows(database, "SELECT sum(twice) FROM s.t")).containsExactly("90");
        spark.range(3).write().mode("overwrite").saveAsTable("s.t");
        assertThat(rows(spark, "SELECT id FROM s.t")).containsExactly("0", "1", "2");
        spark.sql("TRUNCATE TABLE s.t");
        assertThat(rows(spark, "SELECT count(*) FROM s.t")).containsExactly("0");
        spark.sql("DROP TABLE s.t");
        spark.sql("DROP NAMESPACE s");
        assertThat(files(database, ".extent")).isEmpty();
    }

    @Test
    void checksEveryConstraintAndLeavesNothingOfAFailure() throws Exception {
        Engine.run(database, """
                CREATE TABLE parent (id INTEGER PRIMARY KEY);
                CREATE TABLE child (id INTEGER PRIMARY KEY, parent INTEGER REFERENCES parent, code VARCHAR(2) UNIQUE,
                  day DATE, u UUID, CONSTRAINT small CHECK (id < 1000 AND upper(code) NOT LIKE 'X%'));
                INSERT INTO parent VALUES (1);
                INSERT INTO child (id, parent, code) VALUES (1, 1, 'a');
                CHECKPOINT""");
        use(spark, database, "extent_rows=16");
        List<String> before = files(database, ".extent");
        assertFails("23505", "child_pkey", () -> spark.sql("INSERT INTO child VALUES (1, NULL, NULL, NULL, NULL)"));
        assertFails(
                "23505",
                "",
                () -> spark.sql(
                        "INSERT INTO child SELECT 2 + id % 50, NULL, NULL, NULL, NULL FROM range(0, 100, 1, 2)"));
        assertFails("23505", "(code)", () -> spark.sql("INSERT INTO child VALUES (2, NULL, 'a', NULL, NULL)"));
        assertFails("23503", "parent", () -> spark.sql("INSERT INTO child VALUES (2, 9, NULL, NULL, NULL)"));
        assertFails("23503", "parent", () -> spark.sql("INSERT OVERWRITE parent VALUES (2)"));
        assertFails(
                "23514",
                "small",
                () -> spark.sql("INSERT INTO child SELECT id, NULL, NULL, NULL, NULL FROM range(900, 1001, 1, 2)"));
        assertFails("23514", "small", () -> spark.sql("INSERT INTO child VALUES (2, NULL, 'xy', NULL, NULL)"));
        assertFails("NOT_NULL", "id", () -> spark.sql("INSERT INTO child VALUES (int(NULL), NULL, NULL, NULL, NULL)"));
        assertFails("22001", "\"code\"", () -> spark.sql("INSERT INTO child VALUES (2, NULL, 'abc', NULL, NULL)"));
        assertFails(
                "22021", "\"code\"", () -> spark.sql("INSERT INTO child VALUES (2, NULL, string(X'ff'), NULL, NULL)"));
        assertFails(
                "22008",
                "\"day\"",
                () -> spark.sql("INSERT INTO child VALUES (2, NULL, NULL, DATE '+30000-01-01', NULL)"));
        assertFails("22P02", "\"u\"", () -> spark.sql("INSERT INTO child VALUES (2, NULL, NULL, NULL, 'no')"));
        assertFails("2BP01", "child", () -> spark.sql("DROP TABLE parent"));
        assertFails(
                "USER_RAISED",
                "",
                () -> spark.sql(
                        "CREATE TABLE half AS SELECT if(id = 99, raise_error('no'), id) AS id FROM range(100)"));
        assertThat(spark.catalog().tableExists("half")).isFalse();
        assertThat(Engine.rows(database, "SELECT id FROM child")).containsExactly("1");
        assertThat(files(database, ".extent")).isEqualTo(before);

        spark.sql("INSERT OVERWRITE parent VALUES (1), (2)");
        spark.sql("INSERT INTO child SELECT 200 - id, 2, NULL, NULL, NULL FROM range(0, 100, 1, 2)");
        assertThat(Engine.rows(database, "SELECT parent FROM child WHERE id = 150"))
                .containsExactly("2");
        Engine.assertSound(database);
    }

    @Test
    void rollupsStayExactUnderItsWrites() throws Exception {
        String totals =
                "SELECT city, count(*), sum(amount), min(amount) FROM sale JOIN shop USING (shop_id) GROUP BY city";
        Engine.run(database, """
                CREATE TABLE shop (shop_id INTEGER, city VARCHAR);
                CREATE TABLE sale (shop_id INTEGER, amount INTEGER);
                INSERT INTO shop VALUES (0, 'Oslo'), (1, 'Rome');
                INSERT INTO sale VALUES (0, 10), (1, 20), (2, 30);
                CHECKPOINT;
                CREATE MATERIALIZED VIEW totals AS""" + " " + totals);
        use(spark, database, "extent_rows=16");

        spark.sql("INSERT INTO sale VALUES (0, 1), (1, 2)");
        // So few rows are corrected by the query itself, from the rollup that was saved before the write.
        assertThat(Engine.rows(database, "EXPLAIN " + totals).toString()).contains("Answered from rollup totals");
        assertTotals(totals, "Oslo,2,11,1", "Rome,2,22,2");
        spark.sql("INSERT INTO sale SELECT id % 2, 100 FROM range(0, 100, 1, 3)");
        assertTotals(totals, "Oslo,52,5011,1", "Rome,52,5022,2");
        spark.sql("INSERT INTO shop VALUES (2, 'Oslo')");
        assertTotals(totals, "Oslo,53,5041,1", "Rome,52,5022,2");
        spark.sql("INSERT OVERWRITE shop VALUES (1, 'Bern'), (2, 'Oslo')");
        assertTotals(totals, "Bern,52,5022,2", "Oslo,1,30,30");
        spark.sql("INSERT OVERWRITE sale SELECT * FROM sale WHERE amount BETWEEN 3 AND 99");
        assertTotals(totals, "Bern,1,20,20", "Oslo,1,30,30");
        spark.sql("TRUNCATE TABLE sale");
        assertTotals(totals);
        Engine.assertSound(database);
    }

    /** A query's rows as soon as the database is open, and once the rollup has caught up. */
    private void assertTotals(String sql, String... expected) throws SQLException {
        try (Connection connection = Engine.open(database)) {
            assertThat(Engine.rows(connection, sql)).containsExactlyInAnyOrder(expected);
            Engine.run(connection, "CHECKPOINT");
            assertThat(Engine.rows(connection, "EXPLAIN " + sql).toString()).contains("Answered from rollup totals");
            assertThat(Engine.rows(connection, "TABLE totals")).containsExactlyInAnyOrder(expected);
        }
    }

    @Test
    void fillsInDefaultsOrRefusesByName() throws Exception {
        Engine.run(database, """
                CREATE TABLE t (id INTEGER, n DECIMAL(5, 1) DEFAULT 7 / 2, s VARCHAR DEFAULT 'it''s \\n',
                  tz TIMESTAMP WITH TIME ZONE DEFAULT '2024-11-03 06:30:00+00', ts TIMESTAMP DEFAULT '2024-03-10 02:30:00',
                  clock TIME DEFAULT '01:02:03', f DOUBLE DEFAULT 'NaN', made TIMESTAMP WITH TIME ZONE DEFAULT now(),
                  day DATE DEFAULT '0044-03-15 BC', far TIMESTAMP DEFAULT '10000-01-01', x VARBINARY DEFAULT X'00ff',
                  b BOOLEAN DEFAULT TRUE, unset INTEGER DEFAULT NULL + 1);
                INSERT INTO t (id) VALUES (1);
                CREATE TABLE v (id INTEGER GENERATED BY DEFAULT AS IDENTITY, r DOUBLE DEFAULT random());
                CREATE TABLE always (id INTEGER GENERATED ALWAYS AS IDENTITY)""");
        spark.conf().set("spark.sql.session.timeZone", "America/New_York");
        use(spark, database);
        spark.sql("INSERT INTO t VALUES (2" + ", DEFAULT".repeat(12) + ")");
        spark.sql("INSERT INTO v VALUES (5, 0.5)");
        assertThat(Engine.rows(
                        database,
                        "SELECT count(*), count(made) FROM t GROUP BY n, s, tz, ts, clock, f, day, far, x, b, unset"))
                .containsExactly("2,2");
        assertFails("`r`", "differs from row to row", () -> spark.sql("INSERT INTO v VALUES (6, DEFAULT)"));
        // Spark 4.0 does not use the default of a column that is left out.
        String reason = spark.version().startsWith("4.0.") ? "CANNOT_FIND_DATA" : "differs from row to row";
        assertFails(reason, "`r`", () -> spark.sql("INSERT INTO v (id) VALUES (6)"));
        assertFails("`id`", "identity column", () -> spark.sql("INSERT INTO v VALUES (DEFAULT, 1)"));
        assertFails("0A000", "GENERATED ALWAYS", () -> spark.sql("INSERT INTO always VALUES (1)"));
    }

    @Test
    void refusesWhatItCannotStoreOrKeep() throws Exception {
        Engine.run(database, "CREATE TABLE t (id INTEGER);\nCREATE VIEW v AS SELECT id FROM t");
        use(spark, database);
        assertFails("0A000", "ARRAY<INT>", () -> spark.sql("CREATE TABLE n (a ARRAY<INT>)"));
        assertFails("0A000", "UTF8_LCASE", () -> spark.sql("CREATE TABLE n (a STRING COLLATE UTF8_LCASE)"));
        assertFails("0A000", "partitioned", () -> spark.sql("CREATE TABLE n (a INT) PARTITIONED BY (a)"));
        assertFails("0A000", "location", () -> spark.sql("CREATE TABLE n (a INT) LOCATION 'elsewhere'"));
        assertFails("42601", "cannot be empty", () -> spark.sql("CREATE TABLE `` (a INT)"));
        assertFails("42601", "cannot be empty", () -> spark.sql("CREATE TABLE n (`` INT)"));
        assertFails("42601", "cannot be empty", () -> spark.sql("CREATE NAMESPACE ``"));
        String tooMany = IntStream.range(0, 4097).mapToObj("c%d INT"::formatted).collect(Collectors.joining(", "));
        assertFails("54011", "4,096 columns", () -> spark.sql("CREATE TABLE n (" + tooMany + ")"));
        assertFails("0A000", "ALTER TABLE", () -> spark.sql("ALTER TABLE t ADD COLUMN b INT"));
        assertFails("2BP01", "view \"v\"", () -> spark.sql("DROP TABLE t"));
        assertFails("2BP01", "view \"v\"", () -> spark.sql("REPLACE TABLE t (a INT)"));
        spark.conf().set("spark.sql.caseSensitive", true);
        assertFails("42701", "given twice", () -> spark.sql("CREATE TABLE n (a INT, A INT)"));
    }

    /** Spark runs no speculative task on a single host, so this plays its part. */
    @Test
    void onlyTheAttemptThatSparkChoseIsCommitted() throws Exception {
        Engine.run(database, "CREATE TABLE t (id INTEGER)");
        TableCatalog catalog = new AsterismCatalog();
        catalog.initialize(
                "lake", new CaseInsensitiveStringMap(Map.of("path", database.toString(), "extent_rows", "1")));
        SupportsWrite table = (SupportsWrite) catalog.loadTable(Identifier.of(new String[0], "t"));
        BatchWrite write = table.newWriteBuilder(null).build().toBatch();
        DataWriterFactory writers = write.createBatchWriterFactory(() -> 1);
        List<WriterCommitMessage> attempts = new ArrayList<>();
        for (int attempt = 0; attempt < 2; attempt++) {
            try (DataWriter<InternalRow> writer = writers.createWriter(0, attempt)) {
                writer.write(new GenericInternalRow(new Object[] {attempt}));
                attempts.add(writer.commit());
            }
        }
        use(spark, database);
        assertThat(rows(spark, "SELECT * FROM t")).isEmpty();
        assertThatThrownBy(() -> Engine.open(database)).hasMessageContaining("is locked");
        write.commit(new WriterCommitMessage[] {attempts.get(1)});

        assertFails("58030", "the write is over", () -> writers.createWriter(0, 2));
        assertThat(files(database, ".extent")).hasSize(1);
        assertThat(Engine.rows(database, "SELECT * FROM t")).containsExactly("1");
    }

    @Test
    void aCommittedWriteSucceedsThoughTheCheckpointAfterItFails() throws Exception {
        Engine.run(database, "CREATE TABLE t (id INTEGER)");
        use(spark, database);
        String blocker = database.resolve("MANIFEST.next/in-the-way").toString();
        UDF1<Long, Long> block = id -> {
            Files.createDirectories(Path.of(blocker));
            return id;
        };
        spark.udf().register("block", block, DataTypes.LongType);

        spark.sql("INSERT INTO t SELECT block(id) FROM range(1)");

        Files.delete(Path.of(blocker));
        assertThat(rows(spark, "SELECT * FROM t")).containsExactly("0");
        assertThat(Engine.rows(database, "SELECT * FROM t")).containsExactly("0");
    }

    @Test
    void anOverwriteKeepsTheFilesOfAQueryThatIsRunning() throws Exception {
        use(spark, database, "extent_rows=4", "partition_rows=4");
        spark.sql("CREATE TABLE t AS SELECT id FROM range(0, 40, 1, 1)");
        UDF1<Long, Long> pause = id -> {
            if (id == 0) {
                READING.countDown();
                OVERWRITTEN.await();
            }
            return id;
        };
        spark.udf().register("pause", pause, DataTypes.LongType);
        CompletableFuture<List<String>> reader = CompletableFuture.supplyAsync(
                () -> rows(spark.sql("SELECT pause(id) AS id FROM t").coalesce(1)));
        try {
            assertThat(READING.await(2, TimeUnit.MINUTES)).isTrue();
            spark.sql("INSERT OVERWRITE t VALUES (-1)");
        } finally {
            OVERWRITTEN.countDown();
        }
        assertThat(reader.join()).hasSize(40);
        assertThat(rows(spark, "SELECT * FROM t")).containsExactly("-1");
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (database.toFile().list((folder, name) -> name.endsWith(".extent")).length > 1) {
            assertThat(deadline - System.nanoTime())
                    .as("time left for the old extents to go")
                    .isPositive();
            Thread.sleep(20);
        }
    }
}
