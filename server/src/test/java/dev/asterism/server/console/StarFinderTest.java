package dev.asterism.server.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.Database;
import dev.asterism.engine.access.Login;
import dev.asterism.engine.session.EngineSession;
import dev.asterism.jdbc.backend.ExecutionOptions;
import dev.asterism.jdbc.text.SqlScript;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StarFinderTest {
    private Database database;
    private EngineSession session;

    @BeforeEach
    void open() throws SQLException {
        database = Database.inMemory(Map.of());
        session = database.openSession(Map.of(), Login.unchecked(Map.of()), "");
    }

    @AfterEach
    void close() throws SQLException {
        session.close();
        database.close();
    }

    private void run(String script) throws SQLException {
        for (SqlScript.Part part : SqlScript.split(script)) {
            session.execute(part.sql(), List.of(), ExecutionOptions.defaults()).close();
        }
    }

    private Optional<StarFinder.Star> find(String loaded) throws SQLException {
        return new StarFinder(new OwnQueries(session, ExecutionOptions.defaults()), "public", List.of(loaded)).find();
    }

    /** The star's joins. Its SQL must run, after which nothing is left to propose. */
    private List<String> declare(String loaded) throws SQLException {
        StarFinder.Star star = find(loaded).orElseThrow();
        run(star.sql());
        assertThat(find(loaded)).isEmpty();
        return star.sql()
                .lines()
                .filter(line -> line.contains("JOIN"))
                .map(String::strip)
                .toList();
    }

    @Test
    void namesAndValuesFindASnowflakeWithATableInTwoRoles() throws SQLException {
        run("""
                CREATE TABLE countries AS SELECT * FROM (VALUES ('NO', 'Norway'), ('PE', 'Peru')) t (iso, name);
                CREATE TABLE airports AS SELECT * FROM (VALUES (1, 'NO'), (2, 'NO'), (3, 'PE')) t (id, land);
                CREATE TABLE flights AS SELECT i AS id, i % 3 + 1 AS from_airport_id, i % 2 + 1 AS to_airport_id, i % 3 + 1 AS seats
                  FROM generate_series(1, 100) g (i);
                CREATE TABLE incidents AS SELECT * FROM (VALUES ('late', 7), ('late', 7)) t (note, flight_id)""");
        assertThat(declare("airports"))
                .containsExactly(
                        "LEFT JOIN public.airports AS from_airport ON flights.from_airport_id = from_airport.id,",
                        "LEFT JOIN public.airports AS to_airport ON flights.to_airport_id = to_airport.id,",
                        "LEFT JOIN public.countries AS from_airport_countries ON from_airport.land = from_airport_countries.iso,",
                        "LEFT JOIN public.countries AS to_airport_countries ON to_airport.land = to_airport_countries.iso)");
    }

    @Test
    void prefixesAndDateKeysAreUnderstoodAndDeclaredKeysKept() throws SQLException {
        run("""
                CREATE TABLE customer (c_custkey INT PRIMARY KEY);
                INSERT INTO customer SELECT * FROM generate_series(1, 500);
                CREATE TABLE date AS SELECT 19920100 + i AS d_datekey, i AS d_day FROM generate_series(1, 31) g (i);
                CREATE TABLE lineorder AS SELECT i % 50 + 1 AS lo_custkey, 19920101 + i % 9 AS lo_orderdate, i % 5 + 1 AS lo_quantity
                  FROM generate_series(1, 100) g (i)""");
        assertThat(find("lineorder").orElseThrow().sql())
                .startsWith("ALTER TABLE public.date ADD PRIMARY KEY (d_datekey);\nCREATE");
        assertThat(declare("lineorder"))
                .containsExactly(
                        "LEFT JOIN public.customer ON lineorder.lo_custkey = customer.c_custkey,",
                        "LEFT JOIN public.date ON lineorder.lo_orderdate = date.d_datekey)");
    }

    @Test
    void aRepeatedKeyOrValuesThatDoNotMatchMakeNoStar() throws SQLException {
        run("""
                CREATE TABLE shop AS SELECT least(i, 99) AS id FROM generate_series(1, 100) g (i);
                CREATE TABLE clerk AS SELECT i AS id FROM generate_series(1, 10) g (i);
                CREATE TABLE sale AS SELECT i AS id, i % 9 + 1 AS shop_id, i % 9 + 50 AS clerk_id FROM generate_series(1, 200) g (i)""");
        assertThat(find("sale")).isEmpty();
    }

    @Test
    void awkwardNamesStayNames() throws SQLException {
        run("""
                CREATE TABLE "it's ""a"" --" AS SELECT * FROM (VALUES ('x'), ('y')) t ("se'lect;");
                CREATE TABLE "order" AS SELECT * FROM (VALUES ('x'), ('x'), ('y')) t ("%s"")")
                """);
        assertThat(declare("order")).hasSize(1);
    }
}
