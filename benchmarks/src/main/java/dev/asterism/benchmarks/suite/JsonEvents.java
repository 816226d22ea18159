package dev.asterism.benchmarks.suite;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;

/** Five million events of a web shop for each unit of scale, once as {@code JSONB} and once as {@code JSON}. */
public final class JsonEvents implements Suite {
    private static final long EVENTS = 5_000_000;
    private static final List<String> KINDS =
            List.of("view", "view", "view", "click", "click", "search", "cart", "buy");
    private static final List<String> COUNTRIES = List.of("US DE FR GB JP BR IN CA AU ES IT NL SE PL MX KR".split(" "));
    private static final List<String> DEVICES = List.of("phone", "desktop", "tablet");

    private static final List<SuiteTable> TABLES = List.of(
            new SuiteTable("jsonb_events", "id BIGINT, payload JSONB", ""),
            new SuiteTable("json_events", "id BIGINT, payload JSON", ""));

    @Override
    public List<SuiteTable> tables() {
        return TABLES;
    }

    @Override
    public void generate(double scale, Path folder) throws IOException {
        for (SuiteTable table : TABLES) {
            Random random = new Random(1);
            try (TableFile file = new TableFile(table.file(folder), List.of("id", "payload"))) {
                for (long id = 0; id < EVENTS * scale; id++) {
                    file.write(List.of(Long.toString(id), event(id, random)));
                }
            }
        }
    }

    private static String event(long id, Random random) {
        return "{\"kind\":\"" + pick(KINDS, random) + "\",\"at\":" + (1_700_000_000 + id)
                + ",\"device\":\"" + pick(DEVICES, random)
                + "\",\"user\":{\"id\":" + random.nextInt(1_000_000) + ",\"country\":\"" + pick(COUNTRIES, random)
                + "\"},\"page\":\"/item/" + random.nextInt(50_000)
                + "\",\"amount\":" + BigDecimal.valueOf(random.nextInt(100_000), 2) + "}";
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** DuckDB has one JSON type, which is given the other name too. */
    @Override
    public void load(Connection connection, Path folder, boolean withKeys) throws SQLException {
        if (connection.getMetaData().getDatabaseProductName().equals("DuckDB")) {
            try (Statement statement = connection.createStatement()) {
                statement.execute("CREATE TYPE JSONB AS JSON");
            }
        }
        Suite.super.load(connection, folder, withKeys);
    }

    @Override
    public List<Query> queries() {
        return List.of(
                new Query("two_fields", twoFields("jsonb_events")),
                new Query("two_fields_json", twoFields("json_events")),
                new Query(
                        "nested_sum",
                        "SELECT payload ->> 'kind', payload -> 'user' ->> 'country',"
                                + " sum(CAST(payload ->> 'amount' AS DECIMAL(10, 2))) FROM jsonb_events GROUP BY 1, 2"));
    }

    private static String twoFields(String table) {
        return "SELECT payload ->> 'kind', payload ->> 'device', count(*) FROM " + table + " GROUP BY 1, 2";
    }
}
