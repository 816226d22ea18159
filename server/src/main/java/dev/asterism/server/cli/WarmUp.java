package dev.asterism.server.cli;

import dev.asterism.engine.Database;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.backend.Result;
import dev.asterism.jdbc.backend.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * Plans and runs queries on a small private star, so that a server's first users find the planner and the executor loaded
 * and compiled. It gives way as soon as one of them comes.
 */
final class WarmUp {
    private static final int ROUNDS = 40;
    private static final Map<String, String> OPTIONS = Map.of("plan_cache", "off", "threads", "1");

    static final List<String> TABLES = List.of(
            "CREATE TABLE day AS SELECT i AS id, 2020 + i / 365 AS yr FROM generate_series(0, 1999) s(i)",
            "CREATE TABLE shop AS SELECT i AS id, 'town ' || i % 50 AS town FROM generate_series(0, 199) s(i)",
            "CREATE TABLE item AS SELECT i * 9 AS id, 'brand ' || i % 99 AS brand FROM generate_series(0, 9999) s(i)",
            """
            CREATE TABLE sale AS SELECT i * 31 % 2000 AS day, i * 7 % 200 AS shop, i * 13 % 10000 * 9 AS item,
              DATE '2020-01-01' + i % 2000 AS sold, i % 50 AS units, CAST(i * 17 % 99999 * 0.01 AS DECIMAL(12, 2)) AS price
            FROM generate_series(1, 65536) s(i)
            """,
            "CHECKPOINT");

    /** Each takes the number of the round, so that it is parsed anew. */
    private static final List<String> QUERIES = List.of(
            """
            SELECT yr, town, sum(price * units), count(*) FROM sale, day, shop, item
            WHERE day = day.id AND shop = shop.id AND item = item.id AND brand > 'brand 7' AND yr < 2024 AND shop.id > $
            GROUP BY yr, town ORDER BY 1, 3 DESC
            """,
            "SELECT sum(price), avg(units) FROM sale WHERE units BETWEEN 5 AND 30 AND day > $ AND price < 700",
            """
            SELECT brand, extract(YEAR FROM sold), count(DISTINCT shop), sum(CASE WHEN units > $ THEN price END)
            FROM sale LEFT JOIN item ON item = item.id WHERE shop IN (SELECT id FROM shop WHERE town LIKE '%1')
            GROUP BY 1, 2 ORDER BY 3 DESC, 1 LIMIT 10
            """,
            """
            WITH totals AS (SELECT shop, sum(price) AS total FROM sale WHERE units = $ GROUP BY shop)
            SELECT shop, rank() OVER (ORDER BY total) FROM totals
            """);

    private WarmUp() {}

    static List<String> queriesOf(int round) {
        return QUERIES.stream()
                .map(sql -> sql.replace("$", Integer.toString(round)))
                .toList();
    }

    /** Returns the number of queries that ran before the end, or before {@code wanted} turned false. */
    static int run(BooleanSupplier wanted) throws SQLException {
        int queries = 0;
        try (Database database = Database.inMemory(Map.of());
                Session session = database.openSession(OPTIONS)) {
            for (int i = 0; i < TABLES.size() && wanted.getAsBoolean(); i++) {
                execute(session, TABLES.get(i));
            }
            for (; queries < ROUNDS * QUERIES.size() && wanted.getAsBoolean(); queries++) {
                execute(session, queriesOf(queries / QUERIES.size()).get(queries % QUERIES.size()));
            }
        }
        return queries;
    }

    /** Warms up until a served database has its first session. A failure costs only speed, and is logged. */
    static void beforeFirstSession(Database served) {

        try {
            run(() -> served.activity().sessions().findAny().isEmpty()
                    && served.activity().recentQueries().isEmpty());
        } catch (SQLException e) {
            LoggerFactory.getLogger(WarmUp.class).warn("The warm-up failed: {}", e.getMessage());
        }
    }

    private static void execute(Session session, String sql) throws SQLException {
        try (Result result = session.execute(sql, List.of(), ExecutionOptions.defaults())) {
            while (result.next() != null) {}
        }
    }
}
