package dev.asterism.server.demo;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;

/** Loads a generated star schema into an embedded database, times a few queries on it, and shows a rollup. */
public final class Demo {
    private static final String STAR = """
            CREATE STAR SCHEMA sales ON lineorder (
              LEFT JOIN date ON lo_orderdate = d_datekey,
              LEFT JOIN customer ON lo_custkey = c_custkey,
              LEFT JOIN supplier ON lo_suppkey = s_suppkey,
              LEFT JOIN part ON lo_partkey = p_partkey)""";

    private Demo() {}

    /** Tables that an earlier demo left in the folder are reused. */
    public static void run(Path data, double scale, PrintWriter out, PrintWriter progress)
            throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:file:" + data);
                Statement statement = connection.createStatement()) {
            if (exists(connection, "lineorder")) {
                progress.printf("Using the tables already in %s; delete it to load them anew.%n", data);
            } else {
                load(connection, scale, progress);
            }
            if (!exists(connection, "sales")) {
                declareStar(connection);
            }
            out.printf(
                    Locale.ROOT,
                    "The fact table lineorder has %,d rows. With customer, supplier, part and date it forms the star sales.%n",
                    Long.parseLong(Timing.rows(statement, "SELECT COUNT(*) FROM lineorder")
                            .get(1)
                            .get(0)));
            out.printf("%n== From the tables alone, with no rollup ==%n");
            statement.execute("SET rollups = off");
            for (DemoQuery query : DemoQuery.ALL) {
                out.printf("%n-- %s%n%s;%n", query.question(), query.sql());
                Timing.of(statement, query.sql()).print(out, "");
            }
            new RollupDemo(statement, out).show();
        }
    }

    private static void declareStar(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            for (SsbTable table : SsbTable.values()) {
                if (table != SsbTable.LINEORDER && !hasKey(connection, table)) {
                    statement.execute("ALTER TABLE %s ADD %s".formatted(table.tableName(), table.keys()));
                }
            }
            statement.execute(STAR);
        }
        connection.setAutoCommit(true);
    }

    private static boolean hasKey(Connection connection, SsbTable table) throws SQLException {
        try (ResultSet keys = connection.getMetaData().getPrimaryKeys(null, "public", table.tableName())) {
            return keys.next();
        }
    }

    private static boolean exists(Connection connection, String table) throws SQLException {
        try (ResultSet tables = connection.getMetaData().getTables(null, "public", table, null)) {
            return tables.next();
        }
    }

    /** One transaction, so that an interrupted demo leaves no half-loaded star for the next. */
    private static void load(Connection connection, double scale, PrintWriter progress)
            throws IOException, SQLException {
        SsbGenerator generator = new SsbGenerator(scale);
        Path file = Files.createTempFile("asterism-demo", ".csv");
        file.toFile().deleteOnExit();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            for (SsbTable table : SsbTable.values()) {
                progress.printf("Generating and loading %-10s", table.tableName());
                generator.write(table, file);
                long start = System.nanoTime();
                statement.execute("CREATE TABLE %s (%s)".formatted(table.tableName(), table.columns()));
                long rows = statement.executeLargeUpdate("COPY %s FROM '%s' (FORMAT csv, HEADER true, DELIMITER '|')"
                        .formatted(table.tableName(), file.toString().replace("'", "''")));
                progress.printf(Locale.ROOT, "%,12d rows in %.1f s%n", rows, Timing.millisSince(start) / 1000);
            }
            connection.setAutoCommit(true);
            statement.execute("CHECKPOINT");
        } finally {
            Files.delete(file);
        }
    }
}
