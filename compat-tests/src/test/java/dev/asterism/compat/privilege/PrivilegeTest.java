package dev.asterism.compat.privilege;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.jdbc.AsterismConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The statements about roles, grants and policies, as far as the comparison with PostgreSQL does not reach them. */
class PrivilegeTest {
    private Team team;
    private Connection admin;
    private Connection ann;

    @BeforeEach
    void open() throws SQLException {
        team = Team.embedded();
        admin = team.admin();
        run(
                admin,
                "CREATE USER ann",
                "CREATE ROLE bob",
                "CREATE TABLE t (id INTEGER PRIMARY KEY, who VARCHAR)",
                "INSERT INTO t VALUES (1, 'ann'), (2, 'bob')");
        ann = team.as("ann");
    }

    @AfterEach
    void close() throws SQLException {
        team.close();
    }

    private static void assertAllFail(String state, Connection connection, String... statements) {
        for (String sql : statements) {
            assertThatThrownBy(() -> run(connection, sql), sql)
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            failure -> assertThat(failure.getSQLState())
                                    .as(sql + ": " + failure)
                                    .isEqualTo(state));
        }
    }

    @Test
    void aNewUserStartsWithNothing() throws Exception {
        run(
                admin,
                "CREATE VIEW v AS SELECT 1 AS one",
                "CREATE SEQUENCE n",
                "CREATE INDEX i ON t (who)",
                "CREATE FUNCTION f() RETURNS INTEGER RETURN 1");
        assertAllFail(
                "42501",
                ann,
                "TABLE t",
                "TABLE v",
                "INSERT INTO t VALUES (3)",
                "UPDATE t SET id = 1",
                "DELETE FROM t",
                "TRUNCATE t",
                "EXPLAIN TABLE t",
                "MERGE INTO t USING (SELECT 1) s ON true WHEN MATCHED THEN DO NOTHING",
                "COPY t FROM 'x.csv'",
                "COPY (SELECT 1) TO 'x.csv'",
                "SELECT * FROM read_csv('x.csv')",
                "CREATE TABLE u (i INTEGER)",
                "CREATE TEMP TABLE u (i INTEGER)",
                "CREATE VIEW w AS SELECT 1",
                "CREATE SCHEMA s",
                "CREATE SEQUENCE m",
                "CREATE INDEX ON t (who)",
                "CREATE FUNCTION g() RETURNS INTEGER RETURN 1",
                "ALTER TABLE t ADD n INTEGER",
                "ALTER VIEW v RENAME TO w",
                "ALTER SEQUENCE n RESTART",
                "ALTER SCHEMA public RENAME TO p",
                "ALTER INDEX i RENAME TO j",
                "ALTER TABLE i RENAME TO j",
                "ALTER TABLE t_pkey RENAME TO j",
                "ALTER FUNCTION f RENAME TO g",
                "COMMENT ON TABLE t IS 'x'",
                "DROP TABLE t",
                "DROP VIEW v",
                "DROP INDEX i",
                "DROP SEQUENCE n",
                "DROP FUNCTION f",
                "DROP SCHEMA public",
                "SELECT nextval('n')",
                "SELECT setval('n', 5)",
                "CHECKPOINT",
                "VACUUM",
                "CREATE ROLE x",
                "DROP ROLE bob",
                "ALTER ROLE ann SUPERUSER",
                "GRANT bob TO ann",
                "GRANT admin TO ann",
                "GRANT SELECT ON t TO ann",
                "ALTER TABLE t OWNER TO ann",
                "CREATE POLICY p ON t USING (true)",
                "ALTER ROLE bob SET threads = 1",
                "REASSIGN OWNED BY bob TO ann");
        assertThat(value(ann, "SELECT current_user, current_role, session_user, f()"))
                .isEqualTo("ann|ann|asterism|1");
    }

    @Test
    void whatPgDumpWritesRuns() throws Exception {
        run(
                admin,
                "SET row_security = off",
                "CREATE ROLE sales",
                "ALTER ROLE sales WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS CONNECTION LIMIT 5 VALID UNTIL '2999-01-01 00:00:00+00'",
                "ALTER ROLE sales SET statement_timeout TO '5s'",
                "GRANT sales TO ann WITH ADMIN OPTION GRANTED BY admin",
                "CREATE SCHEMA s",
                "ALTER SCHEMA s OWNER TO bob",
                "CREATE TABLE s.d (id integer NOT NULL, who text)",
                "ALTER TABLE s.d OWNER TO bob",
                "CREATE SEQUENCE s.n",
                "ALTER TABLE s.n OWNER TO bob",
                "ALTER SEQUENCE s.n OWNER TO bob",
                "CREATE VIEW s.v WITH (security_barrier='true') AS SELECT d.id FROM s.d",
                "ALTER TABLE s.v OWNER TO bob",
                "ALTER VIEW s.v OWNER TO bob",
                "CREATE FUNCTION s.f(a integer, b character varying) RETURNS integer LANGUAGE sql RETURN a",
                "ALTER FUNCTION s.f(a integer, b character varying) OWNER TO bob",
                "ALTER TABLE ONLY s.d FORCE ROW LEVEL SECURITY",
                "ALTER TABLE s.d ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY mine ON s.d TO sales USING ((who = CURRENT_USER)) WITH CHECK ((id IN ( SELECT t.id FROM public.t WHERE ((t.who)::text = CURRENT_USER))))",
                "CREATE POLICY low ON s.d AS RESTRICTIVE FOR SELECT USING ((id < (current_setting('app.top'::text))::integer))",
                "REVOKE USAGE ON SCHEMA public FROM PUBLIC",
                "GRANT ALL ON SCHEMA public TO PUBLIC",
                "GRANT USAGE ON SCHEMA s TO sales",
                "REVOKE ALL ON FUNCTION s.f(a integer, b character varying) FROM PUBLIC",
                "GRANT ALL ON FUNCTION s.f(a integer, b character varying) TO sales",
                "GRANT SELECT,INSERT,REFERENCES,DELETE,TRIGGER ON TABLE s.d TO sales WITH GRANT OPTION",
                "GRANT SELECT(id),UPDATE(id) ON TABLE public.t TO sales",
                "GRANT SELECT(who) ON TABLE public.t TO sales",
                "GRANT SELECT,USAGE ON SEQUENCE s.n TO sales",
                "SET SESSION AUTHORIZATION sales",
                "GRANT SELECT ON TABLE s.d TO bob",
                "RESET SESSION AUTHORIZATION",
                "ALTER DEFAULT PRIVILEGES FOR ROLE bob IN SCHEMA s GRANT SELECT ON TABLES  TO sales",
                "ALTER DEFAULT PRIVILEGES FOR ROLE bob REVOKE ALL ON FUNCTIONS  FROM PUBLIC");
        run(ann, "SET app.top = 9", "INSERT INTO s.d VALUES (s.f(CAST(nextval('s.n') AS INTEGER), ''), 'ann')");
        assertThat(value(ann, "SELECT * FROM s.d")).isEqualTo("1|ann");
        assertAllFail("42501", ann, "INSERT INTO s.d VALUES (2, 'ann')", "SELECT setval('s.n', 1)");
        run(ann, "SET row_security = off");
        assertAllFail("42501", ann, "TABLE s.d");
        run(team.as("bob"), "CREATE TABLE s.later (i INTEGER)", "CREATE FUNCTION s.g() RETURNS INTEGER RETURN 1");
        assertThat(rows(ann, "TABLE s.later")).isEmpty();
        assertAllFail("42501", ann, "SELECT s.g()");
    }

    @Test
    void grantsAreTransactionalDurableAndInBackups(@TempDir Path folder) throws Exception {
        String url = "jdbc:asterism:file:" + folder.resolve("data");
        try (Connection first = DriverManager.getConnection(url)) {
            run(
                    first,
                    "CREATE TABLE d AS SELECT * FROM (VALUES (1, 2), (3, 4)) v (a, b)",
                    "BEGIN",
                    "CREATE USER gone PASSWORD 'never stored'",
                    "ROLLBACK",
                    "BEGIN",
                    "CREATE ROLE r",
                    "GRANT SELECT (a) ON d TO r",
                    "SAVEPOINT s",
                    "GRANT ALL ON d TO r",
                    "CREATE USER gone PASSWORD 'never stored'",
                    "ROLLBACK TO s",
                    "ALTER TABLE d ENABLE ROW LEVEL SECURITY",
                    "CREATE POLICY p ON d USING (b > 2)",
                    "COMMIT",
                    "BACKUP TO '" + folder.resolve("copy") + "'");
        }
        assertThat(folder.resolve("data/LOGINS")).doesNotExist();
        for (String name : List.of("data", "copy")) {
            try (Connection again = DriverManager.getConnection("jdbc:asterism:file:" + folder.resolve(name))) {
                run(again, "SET ROLE r");
                assertThat(rows(again, "SELECT a FROM d")).containsExactly("3");
                assertAllFail("42501", again, "SELECT b FROM d");
                assertAllFail("22023", again, "SET ROLE gone");
            }
        }
    }

    @Test
    void aRoleThatIsDroppedMeanwhileGetsNoGrant() throws Exception {
        run(admin, "BEGIN", "GRANT SELECT ON t TO bob");
        run(ann, "RESET ROLE", "DROP ROLE bob");
        assertAllFail("40001", admin, "COMMIT");
    }

    @Test
    void aRoleIsRenamedAndDroppedWithWhatItHas() throws Exception {
        run(
                admin,
                "CREATE SCHEMA AUTHORIZATION bob",
                "GRANT SELECT ON t TO bob",
                "CREATE POLICY p ON t TO bob USING (true)",
                "GRANT bob TO ann");
        run(team.as("bob"), "CREATE TABLE bob.own (i SERIAL)");
        run(admin, "ALTER ROLE bob RENAME TO \"Rob\"");
        assertThat(rows(ann, "SELECT id FROM t UNION ALL SELECT i FROM bob.own"))
                .hasSize(2);
        assertAllFail("42501", team.as("bob"), "SELECT 1");
        assertAllFail("2BP01", admin, "DROP ROLE \"Rob\"");
        run(
                admin,
                "REASSIGN OWNED BY \"Rob\" TO ann",
                "DROP OWNED BY \"Rob\"",
                "DROP ROLE \"Rob\"",
                "DROP ROLE IF EXISTS rob");
        run(ann, "INSERT INTO bob.own DEFAULT VALUES");
        assertAllFail("42501", ann, "TABLE t");
        run(admin, "DROP OWNED BY ann", "DROP USER ann");
        assertThat(rows(admin, "SELECT schema_name FROM information_schema.schemata"))
                .doesNotContain("bob");
    }

    @Test
    void mistakesHaveTheirStates() throws Exception {
        assertAllFail("42710", admin, "CREATE ROLE ann", "CREATE USER admin");
        assertAllFail(
                "42704",
                admin,
                "GRANT SELECT ON t TO nobody",
                "DROP ROLE nobody",
                "DROP POLICY p ON t",
                "GRANT bob TO PUBLIC");
        assertAllFail(
                "42939",
                admin,
                "CREATE ROLE public",
                "CREATE ROLE none",
                "DROP ROLE admin",
                "ALTER ROLE \"read-only\" LOGIN",
                "GRANT admin TO \"read-only\"");
        assertAllFail(
                "0LP01",
                admin,
                "GRANT USAGE ON t TO ann",
                "GRANT DELETE (id) ON t TO ann",
                "GRANT ann TO ann",
                "GRANT SELECT ON t TO PUBLIC WITH GRANT OPTION");
        assertAllFail(
                "42601",
                admin,
                "GRANT FLY ON t TO ann",
                "CREATE ROLE x LOGIN NOLOGIN",
                "CREATE POLICY p ON t FOR INSERT USING (true)");
        assertAllFail("42703", admin, "GRANT SELECT (nothing) ON t TO ann", "CREATE POLICY p ON t USING (nothing)");
        assertAllFail("42803", admin, "CREATE POLICY p ON t USING (count(*) > 1)");
        run(
                admin,
                "GRANT SELECT ON t TO ann WITH GRANT OPTION",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON t USING (id IN (SELECT id FROM t))");
        run(ann, "GRANT SELECT ON t TO bob");
        assertAllFail("0LP01", ann, "GRANT SELECT ON t TO ann WITH GRANT OPTION");
        assertAllFail("2BP01", admin, "REVOKE SELECT ON t FROM ann");
        assertAllFail("42P17", ann, "TABLE t");
    }

    @Test
    void aPolicyKeepsItsMeaningThroughOtherChanges() throws Exception {
        run(
                admin,
                "CREATE TABLE m (member VARCHAR, n INTEGER)",
                "INSERT INTO m VALUES ('ann', 1)",
                "GRANT SELECT ON t, m TO ann",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON t USING (EXISTS (SELECT 1 FROM m WHERE member = who AND n = t.id))",
                "ALTER TABLE m ADD who VARCHAR DEFAULT 'ann'",
                "ALTER TABLE m RENAME TO n",
                "ALTER TABLE t RENAME who TO whom",
                "ALTER TABLE t RENAME TO u",
                "INSERT INTO n VALUES ('ann', 2)",
                "CREATE TABLE m (member VARCHAR, n INTEGER)");
        assertThat(rows(ann, "SELECT id FROM u")).containsExactly("1");
        assertThat(rows(admin, "SELECT using_clause FROM information_schema.policies"))
                .containsExactly("EXISTS (SELECT 1 FROM public.n WHERE member = u.whom AND n = u.id)");
        assertAllFail(
                "2BP01",
                admin,
                "DROP TABLE n",
                "ALTER TABLE n DROP member",
                "ALTER TABLE u DROP whom",
                "ALTER TABLE n ALTER n TYPE BIGINT");
        run(admin, "DROP TABLE n CASCADE");
        assertThat(rows(ann, "SELECT id FROM u")).isEmpty();
    }

    @Test
    void aPolicysTextFollowsRenames() throws Exception {
        run(
                admin,
                "CREATE SCHEMA s",
                "CREATE TABLE m (member VARCHAR)",
                "CREATE FUNCTION me() RETURNS VARCHAR RETURN current_user",
                "CREATE POLICY p ON t USING (who = me()) WITH CHECK (public.t.who IN"
                        + " (SELECT m.member FROM m UNION SELECT x FROM m k (x) UNION SELECT k.member FROM m AS k))",
                "ALTER TABLE m RENAME member TO \"the name\"",
                "ALTER TABLE m RENAME TO n",
                "ALTER TABLE t RENAME who TO whom",
                "ALTER TABLE t SET SCHEMA s",
                "ALTER SCHEMA s RENAME TO z");
        assertThat(rows(admin, "SELECT using_clause, check_clause FROM information_schema.policies"))
                .containsExactly("whom = public.me()|z.t.whom IN (SELECT n.\"the name\" FROM public.n"
                        + " UNION SELECT x FROM public.n k (x) UNION SELECT k.\"the name\" FROM public.n AS k)");
    }

    @Test
    void aRollbackUndoesSetRole() throws Exception {
        run(admin, "BEGIN", "SET ROLE ann", "SAVEPOINT s", "SET LOCAL ROLE bob", "ROLLBACK TO s");
        assertThat(rows(admin, "SELECT current_user")).containsExactly("ann");
        run(admin, "RESET ROLE", "SET SESSION AUTHORIZATION bob", "ROLLBACK");
        assertThat(rows(admin, "SELECT current_user, session_user")).containsExactly("asterism|asterism");
        run(admin, "BEGIN", "SET ROLE ann", "COMMIT", "BEGIN", "RESET ROLE", "ROLLBACK");
        assertThat(rows(admin, "SELECT current_user")).containsExactly("ann");
        run(admin, "RESET ROLE", "BEGIN", "CREATE ROLE brief", "SET ROLE brief", "ROLLBACK");
        assertThat(rows(admin, "SELECT current_user")).containsExactly("asterism");
    }

    @Test
    void ownerAndRowSecurityStandAmongOtherActions() throws Exception {
        run(admin, "ALTER TABLE t OWNER TO ann, ADD n SERIAL, ENABLE ROW LEVEL SECURITY, ADD price DECIMAL(5, 2)");
        assertThat(rows(ann, "SELECT nextval('t_n_seq'), count(price) FROM t")).containsExactly("3|0");
        run(ann, "ALTER TABLE t DROP price, FORCE ROW LEVEL SECURITY");
        assertThat(rows(ann, "TABLE t")).isEmpty();
        assertAllFail("42501", ann, "ALTER TABLE t DISABLE ROW LEVEL SECURITY, OWNER TO bob");
        assertThat(rows(ann, "TABLE t")).isEmpty();
        run(
                admin,
                "ALTER TABLE t NO FORCE ROW LEVEL SECURITY, DISABLE ROW LEVEL SECURITY, OWNER TO bob",
                "GRANT \"read-write\" TO ann");
        assertAllFail(
                "42501",
                ann,
                "ALTER TABLE t ADD x INTEGER, OWNER TO ann",
                "ALTER TABLE t ADD x INTEGER, ENABLE ROW LEVEL SECURITY");
    }

    @Test
    void aTablesExpressionsUseOnlyWhatTheirMakerMay() throws Exception {
        run(
                admin,
                "GRANT CREATE ON SCHEMA public TO ann",
                "CREATE FUNCTION pepper() RETURNS INTEGER IMMUTABLE RETURN 777",
                "REVOKE EXECUTE ON FUNCTION pepper FROM PUBLIC",
                "CREATE SCHEMA vault",
                "CREATE TYPE vault.mood AS ENUM ('calm')",
                "CREATE FUNCTION vault.one() RETURNS INTEGER RETURN 1",
                "CREATE TABLE filled (n INTEGER DEFAULT vault.one(), m vault.mood DEFAULT 'calm'::vault.mood)",
                "CREATE VIEW moods AS SELECT 'calm'::vault.mood AS m",
                "GRANT ALL ON filled, moods TO ann");
        run(
                ann,
                "CREATE TABLE mine AS SELECT 1 AS n",
                "CREATE FUNCTION own() RETURNS INTEGER IMMUTABLE RETURN pepper()");
        assertAllFail(
                "42501",
                ann,
                "ALTER TABLE mine ALTER n TYPE BIGINT USING pepper()",
                "ALTER TABLE mine ADD p INTEGER DEFAULT own()",
                "ALTER TABLE mine ADD p INTEGER DEFAULT vault.one()",
                "ALTER TABLE mine ADD p INTEGER GENERATED ALWAYS AS (pepper()) STORED",
                "CREATE DOMAIN guess AS INTEGER CHECK (VALUE < pepper())",
                "SELECT enum_range(NULL::vault.mood)");
        assertThat(rows(ann, "INSERT INTO filled DEFAULT VALUES RETURNING *")).containsExactly("1|calm");
        assertThat(rows(ann, "TABLE moods")).containsExactly("calm");
    }

    @Test
    void aSequenceJoinsOnlyATableOfItsMaker() throws Exception {
        run(admin, "GRANT CREATE ON SCHEMA public TO ann");
        run(ann, "CREATE SEQUENCE own", "CREATE TABLE mine (id INTEGER)", "CREATE SEQUENCE part OWNED BY mine.id");
        assertAllFail("42501", ann, "CREATE SEQUENCE n OWNED BY t.id", "ALTER SEQUENCE own OWNED BY t.id");
    }

    @Test
    void aViewsColumnGrantFollowsItsName() throws Exception {
        run(
                admin,
                "CREATE VIEW v AS SELECT id, who FROM t",
                "GRANT SELECT (id) ON v TO ann",
                "CREATE OR REPLACE VIEW v AS SELECT who, id FROM t");
        assertThat(rows(ann, "SELECT id FROM v")).hasSize(2);
        assertAllFail("42501", ann, "SELECT who FROM v");
    }

    @Test
    void noClauseReadsAColumnWithoutItsPrivilege() throws Exception {
        run(admin, "GRANT SELECT (id), INSERT, UPDATE ON t TO ann");
        assertAllFail(
                "42501",
                ann,
                "SELECT to_json(t) FROM t",
                "SELECT (SELECT to_json(t)) FROM t",
                "SELECT (t).who FROM t",
                "SELECT * EXCLUDE (id) FROM t",
                "SELECT b FROM t AS x (a, b)",
                "SELECT id FROM t NATURAL JOIN (SELECT 'ann' AS who) w",
                "SELECT id FROM t ORDER BY who",
                "SELECT who FROM t GROUP BY id",
                "SELECT rank() OVER (ORDER BY who) FROM t",
                "SELECT id FROM t, LATERAL (SELECT who) w",
                "SELECT id FROM t, unnest(ARRAY[who]) w",
                "SELECT who FROM t TABLESAMPLE BERNOULLI (100)",
                "SELECT * FROM t PIVOT (count(*) FOR who IN ('ann'))",
                "SELECT * FROM t PIVOT (count(*) FOR id IN (1))",
                "PIVOT t ON who USING count(*)",
                "SELECT v FROM t UNPIVOT (v FOR k IN (who))",
                "SELECT id FROM t ASOF JOIN (SELECT 'b' AS w) s ON who >= w",
                "UPDATE t SET id = length(who)",
                "UPDATE t SET id = id RETURNING *",
                "UPDATE t SET id = id FROM (SELECT 1) s RETURNING who",
                "WITH c AS (UPDATE t SET id = id RETURNING who) SELECT * FROM c",
                "WITH c AS (DELETE FROM t) SELECT 1",
                "INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET id = (SELECT length(t.who))",
                "MERGE INTO t USING (SELECT 1) s ON who = 'x' WHEN MATCHED THEN UPDATE SET id = 9");
    }

    @Test
    void changesInsideWithAndClaimsObeyPolicies() throws Exception {
        run(
                admin,
                "GRANT SELECT ON t TO ann",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY reads ON t FOR SELECT USING (true)",
                "CREATE POLICY own ON t USING (who = current_user)");
        assertAllFail("42501", ann, "SELECT id FROM t FOR UPDATE");
        run(admin, "GRANT ALL ON t TO ann");
        assertThat(rows(ann, "SELECT id FROM t FOR UPDATE")).containsExactly("1");
        assertThat(rows(ann, "WITH c AS (UPDATE t SET id = id RETURNING id) SELECT * FROM c"))
                .containsExactly("1");
        assertAllFail(
                "42501",
                ann,
                "WITH c AS (INSERT INTO t VALUES (3, 'bob')) SELECT 1",
                "WITH c AS (UPDATE t SET who = 'bob') SELECT 1",
                "MERGE INTO t USING (SELECT 9 AS k) s ON id = k WHEN NOT MATCHED BY SOURCE THEN DELETE",
                "INSERT INTO t VALUES (2, 'ann') ON CONFLICT (id) DO UPDATE SET who = (SELECT 'ann')");
        run(admin, "DROP POLICY reads ON t");
        assertThat(rows(ann, "SELECT id FROM t TABLESAMPLE BERNOULLI (100)")).containsExactly("1");
        assertThat(rows(ann, "PIVOT t ON who USING count(*)")).containsExactly("1|1");
        assertThat(rows(ann, "WITH c AS (DELETE FROM t RETURNING id) SELECT * FROM c"))
                .containsExactly("1");
        assertThat(rows(admin, "SELECT id FROM t")).containsExactly("2");
    }

    @Test
    void aFunctionReadsWithItsCallersRights() throws Exception {
        run(
                admin,
                "CREATE FUNCTION f() RETURNS BIGINT RETURN (SELECT count(*) FROM t)",
                "CREATE VIEW v AS SELECT f() AS n",
                "GRANT SELECT ON v TO ann");
        assertAllFail("42501", ann, "SELECT f()", "TABLE v");
        run(
                admin,
                "GRANT SELECT ON t TO ann",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON t USING (who = current_user)");
        assertThat(value(ann, "TABLE v")).isEqualTo("1");
    }

    @Test
    void aKeyOrACopyOfAnothersTableNeedsAPrivilege() throws Exception {
        run(admin, "GRANT CREATE ON SCHEMA public TO ann");
        String[] uses = {"CREATE TABLE a (id INTEGER REFERENCES t)", "CREATE TABLE b (LIKE t)"};
        assertAllFail("42501", ann, uses);
        run(admin, "GRANT REFERENCES (id), SELECT ON t TO ann");
        run(ann, uses);
        run(admin, "GRANT TRUNCATE ON t TO bob");
        assertAllFail("42501", team.as("bob"), "TRUNCATE t CASCADE");
    }

    @Test
    void batchesAndLoadsObeyGrantsAndPolicies(@TempDir Path folder) throws Exception {
        Path own = Files.writeString(folder.resolve("own.csv"), "id,who\n5,ann\n");
        Path other = Files.writeString(folder.resolve("other.csv"), "id,who\n6,bob\n");
        AsterismConnection loader = ann.unwrap(AsterismConnection.class);
        run(admin, "GRANT INSERT (id) ON t TO ann");
        assertFails("42501", () -> loader.load("t", own, Map.of(), bytes -> {}));
        assertFails("42501", () -> loader.load("fresh", own, Map.of(), bytes -> {}));
        run(
                admin,
                "GRANT INSERT ON t TO ann",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON t USING (who = current_user)");
        loader.load("t", own, Map.of(), bytes -> {});
        assertFails("42501", () -> loader.load("t", other, Map.of(), bytes -> {}));
        try (PreparedStatement insert = ann.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
            for (String who : List.of("ann", "bob")) {
                insert.setInt(1, who.hashCode());
                insert.setString(2, who);
                insert.addBatch();
            }
            assertFails("42501", insert::executeBatch);
        }
        assertThat(rows(admin, "SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "5");
    }

    @Test
    void aPoolTakesARoleAndASettingForOneTransaction() throws Exception {
        run(
                admin,
                "GRANT SELECT ON t TO ann",
                "ALTER TABLE t ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON t USING (id = CAST(current_setting('app.id') AS INTEGER))");
        assertAllFail("42704", ann, "TABLE t");
        admin.setAutoCommit(false);
        run(admin, "SET LOCAL ROLE ann", "SET LOCAL app.id = 2");
        assertThat(value(admin, "SELECT who FROM t")).isEqualTo("bob");
        assertThat(value(admin, "SELECT set_config('app.id', '1', true)")).isEqualTo("1");
        assertThat(value(admin, "SELECT who FROM t")).isEqualTo("ann");
        admin.commit();
        assertThat(value(admin, "SELECT current_user, current_setting('app.id', true), count(*) FROM t"))
                .isEqualTo("asterism|null|2");
        admin.rollback();
    }

    @Test
    void aRoleThatManagesRolesCannotLiftItself() throws Exception {
        run(
                admin,
                "ALTER ROLE ann CREATEROLE",
                "CREATE ROLE reader IN ROLE \"read-only\"",
                "CREATE ROLE auditor BYPASSRLS");
        run(ann, "CREATE USER carl IN ROLE bob", "ALTER ROLE carl NOLOGIN", "DROP ROLE carl");
        assertAllFail(
                "42501",
                ann,
                "CREATE ROLE x SUPERUSER",
                "ALTER ROLE ann BYPASSRLS",
                "GRANT \"read-only\" TO ann",
                "GRANT reader TO ann",
                "GRANT auditor TO ann",
                "ALTER ROLE reader LOGIN PASSWORD 'taken over'",
                "ALTER ROLE ann SET statement_timeout = 0");
    }

    @Test
    void theListingsOfPrivilegesAreTrue() throws Exception {
        run(
                admin,
                "GRANT SELECT ON t TO ann WITH GRANT OPTION",
                "GRANT UPDATE (who) ON t TO PUBLIC",
                "GRANT DELETE ON t TO bob");
        assertThat(rows(ann.getMetaData().getTablePrivileges(null, "public", "t")))
                .containsExactly("asterism|public|t|admin|ann|SELECT|YES");
        assertThat(rows(
                        ann.getMetaData().getColumnPrivileges(null, null, "t", "%"),
                        "COLUMN_NAME",
                        "GRANTEE",
                        "PRIVILEGE"))
                .containsExactly("id|ann|SELECT", "who|ann|SELECT", "who|PUBLIC|UPDATE");
        assertThat(rows(admin.getMetaData().getTablePrivileges(null, null, "t"), "GRANTEE", "PRIVILEGE"))
                .contains("bob|DELETE", "admin|TRUNCATE");
        assertThat(rows(team.as("read-only").getMetaData().getTablePrivileges(null, null, "t"), "PRIVILEGE"))
                .containsExactly("SELECT");
        assertThat(
                        value(
                                ann,
                                "SELECT has_database_privilege('asterism', 'CONNECT'), has_database_privilege('asterism', 'TEMP'), has_table_privilege('read-write', 't', 'INSERT')"))
                .isEqualTo("true|false|true");
    }

    @Test
    void aPolicyCostsAStarOrALookupNoStep() throws Exception {
        run(
                admin,
                "CREATE TABLE shop (id INTEGER PRIMARY KEY, region VARCHAR)",
                "INSERT INTO shop SELECT i, 'r' || i % 5 FROM generate_series(1, 50) g (i)",
                "CREATE TABLE sale (id INTEGER PRIMARY KEY, shop_id INTEGER NOT NULL REFERENCES shop, amount INTEGER)",
                "INSERT INTO sale SELECT i, 1 + i % 50, i FROM generate_series(1, 20000) g (i)",
                "CREATE STAR SCHEMA sales ON sale (JOIN shop ON shop_id = shop.id)",
                "GRANT SELECT ON ALL TABLES IN SCHEMA public TO ann",
                "ALTER TABLE shop OWNER TO ann, ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY",
                "CREATE POLICY p ON shop USING (region = 'r1')");
        for (String from : List.of("sales", "sale JOIN shop ON shop_id = shop.id")) {
            String query = "EXPLAIN SELECT sum(amount * amount) FROM " + from + " WHERE amount > 5";
            assertThat(rows(ann, query))
                    .isEqualTo(rows(admin, query + " AND region = 'r1'"))
                    .first()
                    .asString()
                    .startsWith("StarJoinExec");
        }
        run(admin, "ALTER TABLE sale ENABLE ROW LEVEL SECURITY", "CREATE POLICY p ON sale USING (amount > 0)");
        assertThat(rows(ann, "EXPLAIN SELECT amount FROM sale WHERE id = 7"))
                .filteredOn(line -> !line.startsWith("Note"))
                .containsExactly("ParameterizedLookupExec");
    }
}
