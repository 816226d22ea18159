package dev.asterism.compat.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.lookup.KeyedTables.Query;
import dev.asterism.compat.oracle.Oracle;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Prepared statements give H2's answers with lookups forced, forbidden and chosen by cost, with the plan cache on and off,
 * across changes of rows and of definitions, and when eight threads run one plan.
 */
class GeneratedLookupsTest {
    private static final long FIRST_SEED = Long.getLong("generator.seed", 1);
    private static final int STATEMENTS = 10;
    private static final int ROUNDS = 8;
    private static final int THREADS = 8;
    /** All that {@link KeyedTables} can write, and the three plans and one kind of answer that this class counts. */
    private static final int FEATURES = 38;

    private static final List<KeyType> KEY_TYPES = List.of(KeyType.values());
    private static final String LOOKUPS = "/*+ LOOKUP_JOIN INDEX */";
    private static final List<String> HINTS = List.of(LOOKUPS, "/*+ HASH_JOIN NO_INDEX */", "");

    private final Map<String, Integer> uses = new TreeMap<>();

    @Test
    void shortRun() throws Exception {
        run(Integer.getInteger("generator.databases", 16));
    }

    @Test
    @Tag("long")
    void longRun() throws Exception {
        run(160);
    }

    private void run(int databases) throws Exception {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + databases; seed++) {
            runDatabase(seed);
        }
        System.out.println(uses);
        assertThat(uses).hasSize(FEATURES);
    }

    private void runDatabase(long seed) throws Exception {
        Random random = new Random(seed * 0x9E37_79B9L);
        boolean tiny = random.nextBoolean();
        String url = "jdbc:asterism:mem:lookups" + seed
                + (tiny ? "?block_rows=4&extent_rows=32&batch_rows=3&threads=3&" : "?");
        KeyedTables tables = new KeyedTables(random, KEY_TYPES.get((int) (seed % KEY_TYPES.size())), this::use);
        try (Connection cached = DriverManager.getConnection(url + "plan_cache=on");
                Connection uncached = DriverManager.getConnection(url + "plan_cache=off");
                Connection h2 = Oracle.H2.open()) {
            List<String> setUp = tables.setUp(tiny ? 1 + random.nextInt(150) : 600);
            for (String sql : setUp) {
                define(sql, cached, h2);
            }
            // They close with their connections.
            Map<Query, List<PreparedStatement>> prepared = new LinkedHashMap<>();
            while (prepared.size() < STATEMENTS) {
                Query query = tables.query();
                List<PreparedStatement> ways = new ArrayList<>();
                for (String hints : HINTS) {
                    ways.add(prepare(cached, query, hints));
                }
                ways.add(prepare(uncached, query, HINTS.get(random.nextInt(HINTS.size()))));
                prepared.put(query, ways);
                countPlans(cached, query);
            }
            for (int round = 0; round < ROUNDS; round++) {
                for (Map.Entry<Query, List<PreparedStatement>> entry : prepared.entrySet()) {
                    List<@Nullable Object> values = entry.getKey().draw();
                    Answer expected = answer(prepare(h2, entry.getKey(), ""), values);
                    if (!expected.rows().isEmpty()) {
                        use("answer with rows");
                    }
                    for (PreparedStatement way : entry.getValue()) {
                        assertThat(answer(way, values).differenceInAnyOrder(expected))
                                .as(
                                        "seed %d, way %d: %s %s",
                                        seed,
                                        entry.getValue().indexOf(way),
                                        entry.getKey().sql(),
                                        values)
                                .isEmpty();
                    }
                }
                change(tables, random, cached, h2, seed);
            }
            runAtOnce(url + "plan_cache=on", List.copyOf(prepared.keySet()).subList(0, 3), h2, seed);
        }
    }

    private static void change(KeyedTables tables, Random random, Connection ours, Connection h2, long seed)
            throws SQLException {
        Query change = tables.change();
        List<@Nullable Object> values = change.draw();
        String description = "seed %d: %s %s".formatted(seed, change.sql(), values);
        assertThat(bind(prepare(ours, change, random.nextInt(4) == 0 ? "" : LOOKUPS), values)
                        .executeUpdate())
                .as(description)
                .isEqualTo(bind(prepare(h2, change, ""), values).executeUpdate());
        if (random.nextInt(3) == 0) {
            define(tables.definition(), ours, h2);
        }
        if (random.nextBoolean()) {
            Sql.run(ours, random.nextInt(4) == 0 ? "VACUUM" : "CHECKPOINT");
        }
        assertThat(Answer.of(ours, "SELECT * FROM t").differenceInAnyOrder(Answer.of(h2, "SELECT * FROM t")))
                .as(description)
                .isEmpty();
    }

    /** H2 gets no indexes: through one, it fails on a listed value that is too large for the column. */
    private static void define(String sql, Connection ours, Connection h2) throws SQLException {
        Sql.run(ours, sql);
        if (!sql.contains(" INDEX ")) {
            Sql.run(h2, sql);
        }
    }

    /** Each thread has its own connection and its own values, and all find the same plan in the cache. */
    private static void runAtOnce(String url, List<Query> queries, Connection h2, long seed) throws Exception {
        for (Query query : queries) {
            CyclicBarrier together = new CyclicBarrier(THREADS);
            List<Callable<Boolean>> clients = new ArrayList<>();
            for (int thread = 0; thread < THREADS; thread++) {
                List<@Nullable Object> values = query.draw();
                Answer expected = answer(prepare(h2, query, ""), values);
                clients.add(() -> {
                    try (Connection connection = DriverManager.getConnection(url)) {
                        PreparedStatement statement = prepare(connection, query, LOOKUPS);
                        together.await();
                        for (int run = 0; run < 3; run++) {
                            assertThat(answer(statement, values).differenceInAnyOrder(expected))
                                    .as("seed %d, at once: %s %s", seed, query.sql(), values)
                                    .isEmpty();
                        }
                    }
                    return true;
                });
            }
            for (Future<Boolean> client :
                    clients.stream().map(Sql::inBackground).toList()) {
                client.get();
            }
        }
    }

    private void countPlans(Connection connection, Query query) throws SQLException {
        Query explain = new Query("EXPLAIN " + query.sql(), query.parameters());
        List<String> plans = new ArrayList<>();
        for (String hints : HINTS) {
            plans.add(Sql.rows(bind(prepare(connection, explain, hints), query.draw())
                            .executeQuery())
                    .toString());
        }
        assertThat(plans.get(1)).doesNotContain("Lookup");
        if (plans.get(0).contains("Lookup")) {
            use(plans.get(0).contains("LookupJoinExec") ? "forced lookup join" : "forced index");
        }
        if (plans.get(2).contains("Lookup")) {
            use("lookup by cost");
        }
    }

    private static PreparedStatement prepare(Connection connection, Query query, String hints) throws SQLException {
        return connection.prepareStatement(query.sql().replace(KeyedTables.HINTS, hints));
    }

    private static PreparedStatement bind(PreparedStatement statement, List<@Nullable Object> values)
            throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
        return statement;
    }

    private static Answer answer(PreparedStatement statement, List<@Nullable Object> values) throws SQLException {
        try (ResultSet rows = bind(statement, values).executeQuery()) {
            return Answer.read(rows);
        }
    }

    private void use(String feature) {
        uses.merge(feature, 1, Integer::sum);
    }
}
