package dev.asterism.compat.pgcatalog;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.asterism.compat.jdbc.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code pg_catalog} does that PostgreSQL's does not: it hides things, and it finds one table among many. */
class PgCatalogTest {
    private final String url = "jdbc:asterism:mem:" + UUID.randomUUID();
    private Connection admin;

    @BeforeEach
    void createModel() throws Exception {
        admin = DriverManager.getConnection(url);
        Model.run(admin, "model.sql");
    }

    @AfterEach
    void close() throws SQLException {
        admin.close();
    }

    @Test
    void noRelationTellsARoleOfWhatItMayNotUse() throws SQLException {
        run(
                admin,
                "CREATE ROLE ann",
                "CREATE ROLE hidden_role",
                "GRANT SELECT (id, opened) ON shop TO ann",
                "GRANT SELECT ON towns TO ann, hidden_role",
                "CREATE POLICY hidden_policy ON shop USING (true)");
        String receipt = value(admin, "SELECT 'sales.receipt'::regclass::oid");
        String key = value(admin, "SELECT oid FROM pg_constraint WHERE conname = 'priced'");
        assertThat(everything(admin))
                .contains("Receipt", "hidden_role", "hidden_policy", "ticket", "shop_code_town_key");

        try (Connection ann = DriverManager.getConnection(url)) {
            run(ann, "SET ROLE ann");
            assertThat(everything(ann))
                    .contains("shop_pkey", "opened")
                    .filteredOn(word ->
                            word.matches("Receipt.*|sales|hidden_.*|ticket|shop_code_town_key|visits|_?mood|token"))
                    .isEmpty();
            assertThat(rows(ann, "SELECT attname, attnum FROM pg_attribute WHERE attrelid = 'shop'::regclass"))
                    .containsExactly("id|1", "opened|4");
            assertThat(value(
                            ann,
                            "SELECT %s::regclass, pg_get_constraintdef(%s), pg_get_viewdef('towns'), pg_table_size('shop'), to_regclass('ticket'), col_description('shop'::regclass, 2)"
                                    .formatted(receipt, key)))
                    .isEqualTo(receipt + "|null|null|null|null|null");
            assertFails("42501", () -> rows(ann, "SELECT last_value FROM ticket"));
            assertFails(
                    "42501",
                    () -> rows(ann, "SELECT pg_terminate_backend(" + value(admin, "SELECT pg_backend_pid()") + ")"));
        }
    }

    @Test
    void temporaryTablesAreTheirSessionsAlone() throws SQLException {
        try (Connection other = DriverManager.getConnection(url)) {
            run(other, "CREATE TEMPORARY TABLE shop (a INT)");
            String query =
                    "SELECT relpersistence, pg_table_is_visible(oid), relnamespace = pg_my_temp_schema() FROM pg_class WHERE relname = 'shop' ORDER BY 1";
            assertThat(rows(other, query)).containsExactly("p|false|false", "t|true|true");
            assertThat(rows(admin, query)).containsExactly("p|true|false");
        }
    }

    @Test
    void attachedTablesAreForeignTablesOfAnExtension() throws SQLException {
        String other = "jdbc:h2:mem:" + UUID.randomUUID();
        try (Connection h2 = DriverManager.getConnection(other)) {
            run(h2, "CREATE TABLE town (name VARCHAR(9))");
            run(admin, "ATTACH '" + other + "' AS far", "SELECT * FROM far.town");
            assertThat(
                            rows(
                                    admin,
                                    "SELECT lower(relname), relkind, srvname, deptype, format_type(atttypid, atttypmod) FROM pg_class c"
                                            + " JOIN pg_foreign_table ON ftrelid = c.oid JOIN pg_foreign_server s ON s.oid = ftserver JOIN pg_attribute ON attrelid = c.oid"
                                            + " JOIN pg_depend ON objid = c.oid AND refclassid = 'pg_extension'::regclass WHERE c.oid = 'far.town'::regclass"))
                    .containsExactly("town|f|far|e|character varying(9)");
        }
    }

    @Test
    void sessionsAreCancelledAndEnded() throws Exception {
        try (Connection other = DriverManager.getConnection(url)) {
            String pid = value(other, "SELECT pg_backend_pid()");
            run(other, "SELECT pg_advisory_lock(7)");
            assertThat(rows(admin, "SELECT pid, classid, objid, mode, granted FROM pg_locks"))
                    .containsExactly(pid + "|0|7|ExclusiveLock|true");
            Future<?> endless = Sql.inBackground(() -> assertFails("57014", () -> rows(other, Sql.ENDLESS)));
            Sql.await(() -> !rows(
                            admin,
                            "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE state = 'active' AND query LIKE 'SELECT sum%'")
                    .isEmpty());
            endless.get();
            assertThat(value(admin, "SELECT pg_terminate_backend(" + pid + "), pg_terminate_backend(-1)"))
                    .isEqualTo("true|false");
            assertFails("57P01", () -> rows(other, "SELECT 1"));
        }
    }

    @Test
    void oneTableCostsTheSameAmongMany() throws SQLException {
        List<Long> amongFew = rowsRead();
        for (int table = 0; table < 40; table++) {
            run(
                    admin,
                    "CREATE TABLE t%d (id SERIAL PRIMARY KEY, a INT DEFAULT 1 REFERENCES t%<d)".formatted(table),
                    "COMMENT ON TABLE t%d IS 'x'".formatted(table));
        }
        assertThat(rowsRead()).isEqualTo(amongFew);
    }

    /** The rows that pass through the plans of some queries about one table, and those that JDBC's metadata fetches. */
    private List<Long> rowsRead() throws SQLException {
        List<Long> counts = new ArrayList<>();
        for (String query : List.of(
                "SELECT * FROM information_schema.columns WHERE table_name ILIKE 'SHOP'",
                "SELECT * FROM information_schema.key_column_usage WHERE table_name LIKE 'sh_p'",
                "SELECT oid FROM pg_class WHERE relname OPERATOR(pg_catalog.~) '^(shop)$' AND pg_table_is_visible(oid)",
                "SELECT conname FROM pg_constraint WHERE confrelid = 'shop'::regclass",
                "SELECT attname, (SELECT adbin FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum) FROM pg_attribute WHERE attrelid = 'shop'::regclass",
                "SELECT attname, typname, adbin, description FROM pg_namespace n JOIN pg_class c ON relnamespace = n.oid JOIN pg_attribute ON attrelid = c.oid"
                        + " JOIN pg_type t ON t.oid = atttypid LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum"
                        + " LEFT JOIN pg_description ON objoid = c.oid AND objsubid = attnum WHERE nspname LIKE 'public' AND relname LIKE 'shop'",
                "SELECT i.relname FROM pg_index JOIN pg_class i ON i.oid = indexrelid JOIN pg_class t ON t.oid = indrelid WHERE t.relname IN ('shop', 'towns')")) {
            String plan = String.join("\n", rows(admin, "EXPLAIN ANALYZE " + query));
            counts.add(Pattern.compile("\\brows=(\\d+)")
                    .matcher(plan)
                    .results()
                    .mapToLong(count -> Long.parseLong(count.group(1)))
                    .sum());
        }
        String before = value(admin, "SELECT max(query_id) FROM information_schema.recent_queries");
        assertThat(rows(admin.getMetaData().getImportedKeys(null, "sales", "receipt"), "PKTABLE_NAME"))
                .containsExactly("shop");
        assertThat(rows(admin.getMetaData().getExportedKeys(null, "public", "shop"), "FKTABLE_NAME"))
                .containsExactly("Receipt");
        counts.add(Long.parseLong(value(
                admin, "SELECT sum(row_count) FROM information_schema.recent_queries WHERE query_id > " + before)));
        assertThat(counts).allMatch(count -> count > 0);
        return counts;
    }

    /** The words in every row of every relation, apart from the texts of running statements. */
    private static Set<String> everything(Connection connection) throws SQLException {
        Set<String> words = new HashSet<>();
        for (String relation : rows(
                connection,
                "SELECT relname FROM pg_class WHERE relnamespace = 'pg_catalog'::regnamespace AND relname <> 'pg_stat_activity'")) {
            Splitter.onPattern("\\W+")
                    .split(rows(connection, "SELECT * FROM " + relation).toString())
                    .forEach(words::add);
        }
        return words;
    }
}
