package dev.asterism.compat.privilege;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes up roles, grants, policies and statements that Asterism and PostgreSQL both run. */
final class PrivilegeCases {
    static final int ROLES = 4;
    /** Stands for the session that is no role, and may do everything. */
    static final int ADMIN = -1;

    /** What the cases use. None may go unused. */
    enum Feature {
        GRANT,
        REVOKE,
        COLUMN_GRANT,
        GRANT_OPTION,
        ALL_TABLES,
        SCHEMA_USAGE,
        MEMBERSHIP,
        ATTRIBUTE,
        OWNER,
        DEFAULT_PRIVILEGES,
        SWITCH,
        POLICY,
        DROP_POLICY,
        VIEW_DEFINITION,
        SETTING,
        SCAN,
        LOOKUP,
        LOOKUP_JOIN,
        JOIN,
        REMOVABLE_JOIN,
        SUBQUERY,
        VIEW,
        FAILING_CONDITION,
        PREPARED,
        INQUIRY,
        DEFINITION,
        INSERT,
        UPSERT,
        UPDATE,
        DELETE,
        MERGE
    }

    /** A statement, with the value of its one parameter if it is prepared. */
    record Case(
            Feature feature, int role, String sql, @Nullable Integer parameter) {}

    private static final Map<String, List<String>> COLUMNS = new TreeMap<>(Map.of(
            "member", List.of("who", "region"),
            "shop", List.of("id", "region", "who", "amount"),
            "sale", List.of("id", "shop_id", "who", "amount"),
            "hr.pay", List.of("id", "who", "amount"),
            "shop_view", List.of("id", "who", "amount"),
            "sale_view", List.of("id", "who", "amount"),
            "top_view", List.of("id", "who", "amount")));
    private static final List<String> RELATIONS = List.copyOf(COLUMNS.keySet());
    private static final List<String> TABLES = List.of("shop", "sale", "hr.pay");
    private static final List<String> VIEWS = List.of("shop_view", "sale_view", "top_view");
    private static final int SHOPS = 8;

    private final Random random;
    private final String prefix;
    private final Deque<Case> planned = new ArrayDeque<>();
    private int nextId = 100;

    PrivilegeCases(long seed, String prefix) {
        this.random = new Random(seed);
        this.prefix = prefix;
    }

    String role(int number) {
        return prefix + number;
    }

    List<String> setUp() {
        List<String> statements = new ArrayList<>(List.of(
                "CREATE SCHEMA hr",
                "CREATE TABLE member (who VARCHAR, region INTEGER)",
                "CREATE TABLE shop (id INTEGER PRIMARY KEY, region INTEGER, who VARCHAR, amount INTEGER)",
                "CREATE TABLE sale (id INTEGER PRIMARY KEY, shop_id INTEGER NOT NULL REFERENCES shop, who VARCHAR, amount INTEGER)",
                "CREATE TABLE hr.pay (id INTEGER PRIMARY KEY, who VARCHAR, amount INTEGER)",
                "INSERT INTO member VALUES " + rows(6, id -> who() + ", " + random.nextInt(3)),
                "INSERT INTO shop VALUES "
                        + rows(SHOPS, id -> id + ", " + random.nextInt(3) + ", " + who() + ", " + amount()),
                "INSERT INTO sale VALUES " + rows(16, id -> newRow("sale", id)),
                "INSERT INTO hr.pay VALUES " + rows(8, id -> newRow("hr.pay", id))));
        IntStream.range(0, ROLES).forEach(number -> statements.add("CREATE ROLE " + role(number)));
        VIEWS.forEach(view -> statements.add(view(view)));
        statements.add("GRANT USAGE ON SCHEMA hr TO " + pick("PUBLIC", "PUBLIC", anyRole()));
        for (String relation : RELATIONS) {
            statements.add("GRANT %s ON %s TO %s"
                    .formatted(
                            pick("ALL", "ALL", "ALL", "SELECT"),
                            relation,
                            pick("PUBLIC", "PUBLIC", "PUBLIC", anyRole())));
        }
        for (String table : TABLES) {
            statements.add(
                    "ALTER TABLE %s %s ROW LEVEL SECURITY".formatted(table, pick("ENABLE", "ENABLE", "DISABLE")));
            statements.add("CREATE POLICY first ON %s USING (%s)".formatted(table, condition(table)));
        }
        return statements;
    }

    Case next() {
        if (!planned.isEmpty()) {
            return planned.remove();
        }
        Case next = draw();
        if (next.sql().startsWith("CREATE TABLE")) {
            // Where the name is taken and CREATE is lacking too, the two databases tell different faults first.
            planned.add(next);
            return new Case(Feature.DEFINITION, ADMIN, "DROP TABLE IF EXISTS hr.copy", null);
        }
        if (next.feature() == Feature.PREPARED && random.nextInt(4) == 0) {
            String relation = next.sql().split(" ", -1)[4];
            planned.add(new Case(
                    Feature.REVOKE,
                    ADMIN,
                    "REVOKE SELECT ON %s FROM PUBLIC, %s CASCADE".formatted(relation, role(next.role())),
                    null));
            planned.add(next);
            planned.add(new Case(Feature.GRANT, ADMIN, "GRANT SELECT ON %s TO PUBLIC".formatted(relation), null));
            planned.add(next);
        }
        return next;
    }

    private Case draw() {
        boolean changesRights = random.nextInt(4) == 0;
        List<Feature> features = List.copyOf(
                changesRights
                        ? EnumSet.range(Feature.GRANT, Feature.SETTING)
                        : EnumSet.range(Feature.SCAN, Feature.MERGE));
        Feature feature = features.get(random.nextInt(features.size()));
        boolean byAdmin = changesRights && feature != Feature.SETTING && random.nextInt(5) > 0;
        return new Case(
                feature,
                byAdmin ? ADMIN : random.nextInt(ROLES),
                sql(feature),
                feature == Feature.PREPARED ? random.nextInt(SHOPS) : null);
    }

    private String sql(Feature feature) {
        String table = pick(TABLES);
        String relation = pick(RELATIONS);
        String view = pick(VIEWS);
        String written = pick("sale", "hr.pay");
        return switch (feature) {
            case GRANT -> "GRANT %s ON %s TO %s".formatted(privilege(), relation, grantee());
            case REVOKE -> "REVOKE %s ON %s FROM %s CASCADE".formatted(privilege(), relation, grantee());
            case COLUMN_GRANT ->
                grantOrRevoke("%s (%s) ON %s"
                        .formatted(pick("SELECT", "SELECT", "INSERT", "UPDATE"), columns(relation), relation));
            case GRANT_OPTION ->
                pick(
                        "GRANT SELECT ON %s TO %s WITH GRANT OPTION".formatted(relation, anyRole()),
                        "REVOKE GRANT OPTION FOR SELECT ON %s FROM %s CASCADE".formatted(relation, anyRole()));
            case ALL_TABLES ->
                "GRANT %s ON ALL TABLES IN SCHEMA %s TO %s".formatted(privilege(), pick("public", "hr"), anyRole());
            case SCHEMA_USAGE -> grantOrRevoke(pick("USAGE", "USAGE", "CREATE") + " ON SCHEMA hr");
            case MEMBERSHIP ->
                pick("GRANT %s TO %s", "GRANT %s TO %s", "REVOKE %s FROM %s").formatted(anyRole(), anyRole());
            case ATTRIBUTE ->
                "ALTER ROLE %s %s"
                        .formatted(anyRole(), pick("INHERIT", "NOINHERIT", "BYPASSRLS", "NOBYPASSRLS", "NOBYPASSRLS"));
            case OWNER -> "ALTER TABLE %s OWNER TO %s".formatted(pick(view, relation), anyRole());
            case DEFAULT_PRIVILEGES ->
                "ALTER DEFAULT PRIVILEGES " + pick("", "IN SCHEMA hr ") + grantOrRevoke("SELECT ON TABLES");
            case SWITCH ->
                "ALTER TABLE %s %s ROW LEVEL SECURITY"
                        .formatted(table, pick("ENABLE", "ENABLE", "DISABLE", "FORCE", "NO FORCE"));
            case POLICY -> policy(table);
            case DROP_POLICY -> "DROP POLICY %s ON %s".formatted(policyName(), table);
            case VIEW_DEFINITION -> view(view);
            case SETTING -> "SET app.level = '%d'".formatted(random.nextInt(10));
            case SCAN ->
                pick(
                        "SELECT %s FROM %s".formatted(columns(relation), relation),
                        "SELECT count(*) FROM " + relation,
                        "SELECT * FROM " + relation);
            case LOOKUP ->
                "SELECT /*+ INDEX */ %s FROM %s WHERE id = %d".formatted(columns(table), table, random.nextInt(SHOPS));
            case LOOKUP_JOIN ->
                "SELECT /*+ LOOKUP_JOIN */ a.id, b.amount FROM sale a %s JOIN shop b ON a.shop_id = b.id"
                        .formatted(pick("", "LEFT"));
            case JOIN ->
                "SELECT b.region, sum(a.amount) FROM sale a %s JOIN shop b ON a.shop_id = b.id GROUP BY 1"
                        .formatted(pick("", "LEFT", "RIGHT", "FULL"));
            case REMOVABLE_JOIN ->
                "SELECT a.id FROM sale a %s JOIN shop b ON a.shop_id = b.id".formatted(pick("", "LEFT"));
            case SUBQUERY ->
                pick(
                        "SELECT id FROM %s a WHERE amount %s IN (SELECT amount FROM %s b)"
                                .formatted(table, pick("", "NOT"), pick(table, view)),
                        "SELECT id FROM %s a WHERE %s EXISTS (SELECT 1 FROM %s b WHERE b.who = a.who)"
                                .formatted(table, pick("", "NOT"), relation),
                        "SELECT id, (SELECT count(*) FROM %s b WHERE b.who <> a.who) FROM %s a"
                                .formatted(relation, table),
                        "WITH w AS (SELECT who FROM %s) SELECT who FROM w UNION ALL SELECT who FROM %s"
                                .formatted(relation, table));
            case VIEW -> "SELECT %s FROM %s WHERE amount > %d".formatted(columns(view), view, random.nextInt(6));
            case FAILING_CONDITION ->
                "SELECT id FROM %s WHERE 100 / (amount - %d) > 20".formatted(pick(table, view), random.nextInt(10));
            case PREPARED -> "SELECT who, amount FROM %s WHERE id %s ?".formatted(pick(table, view), pick("=", ">"));
            case INQUIRY ->
                pick(
                        "SELECT has_table_privilege('%s', '%s')"
                                .formatted(relation, pick("SELECT", "UPDATE, DELETE", "SELECT WITH GRANT OPTION")),
                        "SELECT has_column_privilege('%s', '%s', 'who', '%s')"
                                .formatted(anyRole(), relation, pick("SELECT", "UPDATE")),
                        "SELECT has_any_column_privilege('%s', '%s')".formatted(relation, pick("SELECT", "INSERT")),
                        "SELECT has_schema_privilege('hr', 'USAGE'), row_security_active('%s')".formatted(table),
                        "SELECT pg_has_role('%s', '%s')".formatted(anyRole(), pick("MEMBER", "USAGE")));
            case DEFINITION ->
                pick(
                        "CREATE TABLE hr.copy AS SELECT id FROM " + table,
                        "SELECT * FROM hr.copy",
                        "DROP TABLE IF EXISTS hr.copy",
                        "COMMENT ON TABLE %s IS 'x'".formatted(table));
            case INSERT ->
                pick(
                                "INSERT INTO %s VALUES (%s)".formatted(written, newRow(written, nextId++)),
                                "INSERT INTO hr.pay (id, who) VALUES (%d, %s)".formatted(nextId++, who()))
                        + returning();
            case UPSERT ->
                "INSERT INTO %s AS t VALUES (%s) ON CONFLICT %s"
                        .formatted(
                                written,
                                newRow(written, random.nextInt(20)),
                                pick(
                                        "DO NOTHING",
                                        "(id) DO NOTHING",
                                        "(id) DO UPDATE SET amount = 3",
                                        "(id) DO UPDATE SET who = excluded.who, amount = t.amount"));
            case UPDATE ->
                "UPDATE %s SET %s%s%s"
                        .formatted(
                                table,
                                pick("amount = " + amount(), "who = " + who(), "amount = 9 - amount"),
                                random.nextInt(8) == 0 ? "" : where(),
                                returning());
            case DELETE ->
                "DELETE FROM %s%s%s"
                        .formatted(
                                written,
                                random.nextInt(30) == 0 ? "" : " WHERE id = " + random.nextInt(20),
                                returning());
            case MERGE ->
                "MERGE INTO hr.pay t USING (VALUES (%d)) AS s (k) ON t.id = s.k WHEN MATCHED THEN %s"
                                .formatted(random.nextInt(10), pick("DELETE", "UPDATE SET amount = " + amount()))
                        + pick("", " WHEN NOT MATCHED THEN INSERT VALUES (%s)".formatted(newRow("hr.pay", nextId++)));
        };
    }

    private String policy(String table) {
        String command = pick("ALL", "SELECT", "INSERT", "UPDATE", "DELETE");
        boolean checks = command.equals("INSERT") || (command.matches("ALL|UPDATE") && random.nextBoolean());
        return "CREATE POLICY %s ON %s AS %s FOR %s TO %s"
                        .formatted(
                                policyName(),
                                table,
                                pick("PERMISSIVE", "PERMISSIVE", "RESTRICTIVE"),
                                command,
                                pick("PUBLIC", grantee()))
                + (command.equals("INSERT") ? "" : " USING (" + condition(table) + ")")
                + (checks ? " WITH CHECK (" + condition(table) + ")" : "");
    }

    private String condition(String table) {
        String ofTable = switch (table) {
            case "shop" -> "region IN (SELECT region FROM member WHERE who = current_user)";
            case "sale" ->
                pick(
                        "shop_id IN (SELECT id FROM shop)",
                        "EXISTS (SELECT 1 FROM shop_view v WHERE v.id = sale.shop_id)");
            default -> "NOT EXISTS (SELECT 1 FROM member m WHERE m.who = pay.who AND m.region = 0)";
        };
        return pick(
                ofTable,
                "who = current_user",
                "who <> current_user OR who IS NULL",
                "amount %s %d".formatted(pick("<", ">"), 2 + random.nextInt(6)),
                "amount <= CAST(current_setting('app.level') AS INTEGER)",
                "amount >= (SELECT count(*) FROM member WHERE who = current_user)");
    }

    /** Each is a barrier, since PostgreSQL's others may test a condition on the rows that they hide. */
    private String view(String name) {
        String from = switch (name) {
            case "shop_view" -> "shop t";
            case "sale_view" -> pick("sale t", "sale t JOIN shop s ON s.id = t.shop_id");
            default -> pick("sale_view t", "shop_view t", "hr.pay t");
        };
        return "CREATE OR REPLACE VIEW %s WITH (security_barrier, security_invoker = %s) AS SELECT t.id, t.who, t.amount FROM %s WHERE t.amount <> %d"
                .formatted(name, random.nextInt(4) == 0, from, random.nextInt(10));
    }

    private String grantOrRevoke(String what) {
        return pick("GRANT %s TO %s", "GRANT %s TO %s", "REVOKE %s FROM %s CASCADE")
                .formatted(what, grantee());
    }

    private String where() {
        return pick(" WHERE id = " + random.nextInt(SHOPS), " WHERE amount = " + random.nextInt(10));
    }

    private String returning() {
        return pick("", "", " RETURNING id", " RETURNING 1");
    }

    private String newRow(String table, int id) {
        return id + (table.equals("sale") ? ", " + random.nextInt(SHOPS) : "") + ", " + who() + ", " + amount();
    }

    private String rows(int count, Function<Integer, String> row) {
        return IntStream.range(0, count)
                .mapToObj(id -> "(" + row.apply(id) + ")")
                .collect(Collectors.joining(", "));
    }

    private String columns(String relation) {
        List<String> columns = new ArrayList<>(COLUMNS.get(relation));
        Collections.shuffle(columns, random);
        return String.join(", ", columns.subList(0, 1 + random.nextInt(columns.size())));
    }

    private String policyName() {
        return pick("first", "second", "third", "fourth");
    }

    private String privilege() {
        return pick("SELECT", "SELECT", "INSERT", "UPDATE", "DELETE", "SELECT, UPDATE", "ALL");
    }

    private String who() {
        return random.nextInt(10) == 0 ? "NULL" : "'" + anyRole() + "'";
    }

    private String amount() {
        return random.nextInt(12) == 0 ? "NULL" : Integer.toString(random.nextInt(10));
    }

    private String grantee() {
        return random.nextInt(4) == 0 ? "PUBLIC" : anyRole();
    }

    private String anyRole() {
        return role(random.nextInt(ROLES));
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
