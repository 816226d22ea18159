package dev.asterism.benchmarks.command;

import dev.asterism.benchmarks.engine.Engine;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.server.http.LoopbackServer;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Counts the short queries that four clients get through, alone and beside four clients that keep sending long ones. */
final class Fairness {
    private static final int CLIENTS = 4;
    private static final double TARGET = 0.4;
    private static final long LONG_WARM_UP_MILLIS = 5000;
    private static final long WARM_UP_MILLIS = 3000;
    private static final long ALONE_MILLIS = 1000;
    private static final long BESIDE_MILLIS = 4000;

    /** Each client of long queries starts at another of these. They scan, group, join and sort. */
    private static final List<String> LONG_QUERIES = List.of(
            "SELECT count(*) FROM lineorder WHERE lo_linenumber = 1 AND md5(lo_orderkey::varchar) < '1'",
            "SELECT max(n) FROM (SELECT count(*) AS n FROM lineorder GROUP BY lo_custkey, lo_partkey % 100) pairs",
            "SELECT sum(a.lo_tax * b.lo_discount) FROM lineorder a JOIN lineorder b ON a.lo_partkey = b.lo_partkey"
                    + " WHERE b.lo_linenumber = 7",
            "SELECT max(place) FROM (SELECT rank() OVER (PARTITION BY lo_suppkey ORDER BY lo_revenue) AS place"
                    + " FROM lineorder WHERE lo_linenumber = 1) ranked");

    private final List<String> shortQueries;
    private final PrintWriter out;

    Fairness(List<Query> shortQueries, PrintWriter out) {
        this.shortQueries = shortQueries.stream().map(Query::sql).toList();
        this.out = out;
    }

    /** Measures embedded and then through a server on loopback. Returns whether the short queries kept their share in both. */
    boolean run(Engine asterism, Map<String, String> options) throws SQLException, IOException, InterruptedException {
        out.printf("%n%-9s %14s %14s %6s %14s%n", "", "short, alone", "beside long", "kept", "long ended");
        // The compiler is no long query, and would otherwise take its part of the cores when those begin.
        try (Clients slow = new Clients(asterism.connector(), LONG_QUERIES)) {
            slow.rateOver(LONG_WARM_UP_MILLIS);
        }
        boolean embedded = measure("embedded", asterism.connector(), WARM_UP_MILLIS);
        // The server would log each login between the lines of the report.
        System.setProperty("org.slf4j.simpleLogger.log.dev.asterism.audit", "off");
        try (LoopbackServer server = new LoopbackServer(asterism.folder(), options)) {
            return measure("served", () -> DriverManager.getConnection(server.url()), WARM_UP_MILLIS / 2) && embedded;
        }
    }

    private boolean measure(String label, Engine.Connector database, long warmUpMillis)
            throws SQLException, InterruptedException {
        try (Clients quick = new Clients(database, shortQueries)) {
            quick.rateOver(warmUpMillis);
            double before = quick.rateOver(ALONE_MILLIS);
            double beside;
            long longOnes;
            try (Clients slow = new Clients(database, LONG_QUERIES)) {
                beside = quick.rateOver(BESIDE_MILLIS);
                longOnes = slow.answered.get();
            }
            // The JVM may still have been compiling before, which would flatter the share.
            double alone = Math.max(before, quick.rateOver(ALONE_MILLIS));
            out.printf(
                    Locale.ROOT,
                    "%-9s %12.1f/s %12.1f/s %5.0f%% %14d%n",
                    label,
                    alone,
                    beside,
                    100 * beside / alone,
                    longOnes);
            return beside >= TARGET * alone;
        }
    }

    /** Clients that send one query after another until they are closed. */
    private static final class Clients implements AutoCloseable {
        private final AtomicLong answered = new AtomicLong();
        private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        private final List<Connection> connections = new ArrayList<>();
        private volatile boolean closed;
        private volatile @Nullable SQLException failure;

        Clients(Engine.Connector database, List<String> queries) throws SQLException {
            for (int client = 0; client < CLIENTS; client++) {
                Connection connection = database.connect();
                connections.add(connection);
                int first = client * queries.size() / CLIENTS;
                threads.execute(() -> send(connection, queries, first));
            }
        }

        private void send(Connection connection, List<String> queries, int first) {
            try {
                for (int next = first; !closed; next++) {
                    Reading.of(connection, queries.get(next % queries.size()));
                    answered.incrementAndGet();
                }
            } catch (SQLException failed) {
                if (!closed) {
                    failure = failed;
                }
            }
        }

        /** Queries a second, from now on. */
        double rateOver(long millis) throws InterruptedException {
            long before = answered.get();
            long start = System.nanoTime();
            Thread.sleep(millis);
            return 1e9 * (answered.get() - before) / (System.nanoTime() - start);
        }

        /** Cancels the queries that are under way, and throws any client's earlier failure. */
        @Override
        public void close() throws SQLException {
            closed = true;
            threads.shutdown();
            for (Connection connection : connections) {
                connection.abort(Runnable::run);
            }
            SQLException failed = failure;
            if (failed != null) {
                throw failed;
            }
        }
    }
}
