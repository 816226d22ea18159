package dev.asterism.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.memory.TempSpace;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.storage.store.Store;
import dev.asterism.storage.store.StoreOptions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryTableTest {
    private static final String OWN_TABLES =
            "SELECT table_name, table_type FROM information_schema.tables WHERE table_schema <> 'information_schema'";

    @TempDir
    Path folder;

    @Test
    void hidesAPermanentTableFromItsOwnSessionOnly() throws SQLException {
        try (Sql one = Sql.open("mem:hiding");
                Sql other = Sql.open("mem:hiding")) {
            one.run(
                    "CREATE TABLE t AS SELECT 1 AS a",
                    "CREATE VIEW v AS SELECT a FROM t",
                    "CREATE TEMPORARY TABLE t AS SELECT 2 AS a");
            one.run("CREATE INDEX i ON t (a)", "DROP INDEX i", "UPDATE t SET a = a * 10");
            assertThat(one.rows("SELECT t.a, p.a, v.a FROM pg_temp.t, public.t p, v"))
                    .containsExactly("20|1|1");
            assertThat(one.rows("SELECT a FROM t")).containsExactly("20");
            assertThat(other.rows("SELECT a FROM t")).containsExactly("1");
            assertThat(one.rows(OWN_TABLES)).contains("t|LOCAL TEMPORARY");
            assertThat(other.rows(OWN_TABLES)).containsExactly("t|BASE TABLE", "v|VIEW");
            one.run("DROP TABLE t");
            assertThat(one.rows("SELECT a FROM t")).containsExactly("1");
        }
    }

    @Test
    void nothingPermanentMayDependOnOne() throws SQLException {
        try (Sql sql = Sql.open("mem:")) {
            sql.run("CREATE TEMP TABLE t (a INTEGER PRIMARY KEY, up INTEGER REFERENCES t)");
            sql.fails("42P07", "CREATE TEMP TABLE t (a INTEGER)");
            sql.fails("0A000", "CREATE VIEW v AS SELECT * FROM t");
            sql.fails("42P16", "CREATE TABLE u (a INTEGER REFERENCES t)");
            sql.fails("42P16", "CREATE TEMP TABLE public.u (a INTEGER)");
            sql.fails("42501", "CREATE SCHEMA pg_temp_1");
        }
    }

    @Test
    void goesWithItsSession() throws SQLException {
        try (Sql sql = Sql.open("file:" + folder)) {
            sql.run("CREATE TEMP TABLE t AS SELECT 1 AS a");
        }
        assertThat(Database.check(folder).tables()).isZero();
    }

    @Test
    void oneLeftByACrashGoesAtTheNextOpening() throws SQLException {
        Store store = Store.open(folder, StoreOptions.defaults());
        Database crashing = Database.embedded(store, null, new TempSpace(Path.of("."), 0));
        crashing.openSession(Map.of())
                .execute("CREATE TEMP TABLE t (a INTEGER)", List.of(), ExecutionOptions.defaults());
        store.close();
        assertThat(Database.check(folder).tables()).isOne();
        Sql.open("file:" + folder).close();
        assertThat(Database.check(folder).tables()).isZero();
    }
}
