package dev.asterism.compat.memory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.engine.Database;
import java.io.BufferedReader;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An embedding program that keeps filling the heap makes statements fail at any point, and loses no acknowledged commit. */
@Tag("long")
@Timeout(600)
class FullHeapTest {
    private static final int ROWS = 20;
    private static final int FAILURES = 25;

    @Test
    void everyAcknowledgedCommitIsThere(@TempDir Path folder) throws Exception {
        String url = "jdbc:asterism:file:" + folder + "?block_rows=32&extent_rows=256";
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx40m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FullHeapTest.class.getName(),
                        url)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> acknowledged;
        try (BufferedReader output = process.inputReader()) {
            acknowledged = output.lines().toList();
        } finally {
            process.destroyForcibly().waitFor();
        }
        assertThat(process.exitValue())
                .as("the writer met all its failures, and could write after them")
                .isZero();
        assertThat(Database.check(folder).problems()).isEmpty();
        try (Connection connection = DriverManager.getConnection(url)) {
            assertThat(Sql.rows(connection, "SELECT DISTINCT count(*) FROM t GROUP BY batch"))
                    .containsExactly(String.valueOf(ROWS));
            assertThat(Sql.rows(connection, "SELECT DISTINCT batch FROM t")).containsAll(acknowledged);
        }
    }

    /** Commits batches while the heap runs out at random moments, prints those that succeeded, and ends without closing. */
    public static void main(String[] arguments) throws SQLException {
        Connection connection = DriverManager.getConnection(arguments[0]);
        Sql.run(connection, "CREATE TABLE t (id INTEGER PRIMARY KEY, batch INTEGER, n INTEGER) ORDER BY (n)");
        List<PreparedStatement> upkeep = List.of(
                connection.prepareStatement("CHECKPOINT"),
                connection.prepareStatement("UPDATE t SET n = n + 1 WHERE id % 7 = 0"),
                connection.prepareStatement("VACUUM"));
        PreparedStatement insert = connection.prepareStatement(
                "INSERT INTO t SELECT 1000000 - (b * %d + i), b, i FROM generate_series(1, %d) AS g(i), (VALUES (?::INTEGER)) AS v(b)"
                        .formatted(ROWS, ROWS));
        Random random = new Random(1);
        int batch = 0;
        for (int failures = 0; failures < FAILURES; batch++) {
            insert.setInt(1, batch);
            // The first rounds load every class, since one that fails to initialize never works again.
            Object[] ballast = batch < 30 ? null : fillHeapBut(1 + random.nextInt(150));
            boolean inserted = false;
            try {
                insert.execute();
                inserted = true;
                upkeep.get(batch % upkeep.size()).execute();
            } catch (SQLException | VirtualMachineError e) {
                // The JDK wraps some of its own failures to allocate in an InternalError.
                failures++;
            } finally {
                Reference.reachabilityFence(ballast);
            }
            ballast = null;
            if (inserted) {
                System.out.println(batch);
            }
        }
        insert.setInt(1, batch);
        insert.execute();
        System.out.println(batch);
        Runtime.getRuntime().halt(0);
    }

    /** A chain of arrays that leaves so many kilobytes free. */
    private static Object[] fillHeapBut(int kilobytes) {
        Object[] chain = {};
        byte[] kept = new byte[kilobytes << 10];
        for (int size = 1 << 20; size >= 256; size /= 8) {
            try {
                while (true) {
                    chain = new Object[] {chain, new byte[size]};
                }
            } catch (OutOfMemoryError full) {
                // Smaller pieces may still fit.
            } finally {
                Reference.reachabilityFence(kept);
            }
        }
        return chain;
    }
}
