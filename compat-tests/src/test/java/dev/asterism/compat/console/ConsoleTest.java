package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.inBackground;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.security.GuardedServer;
import dev.asterism.server.demo.SsbGenerator;
import dev.asterism.server.demo.SsbTable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The console in a real browser. The profile {@code console} turns it on. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
@Timeout(180)
class ConsoleTest {
    /** WebDriver's codes for Control and Enter. */
    private static final String RUN_KEYS = "\uE009\uE007";

    private static final String MARKUP = "<img src=x onerror=document.title=1>";
    private static final String REVENUE = """
            -- Revenue in Asia, year by year
            SELECT d_year, c_nation, count(*) AS orders, sum(lo_revenue) AS revenue
            FROM lineorder
            JOIN customer ON lo_custkey = c_custkey
            JOIN supplier ON lo_suppkey = s_suppkey
            JOIN date ON lo_orderdate = d_datekey
            WHERE c_region = 'ASIA' AND s_region = 'ASIA' AND d_year >= 1994
            GROUP BY d_year, c_nation
            ORDER BY d_year, revenue DESC;""";

    private static GuardedServer guarded;
    private static Connection admin;
    private static Browser browser;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        guarded = new GuardedServer(folder);
        admin = guarded.connect("ada");
        SsbGenerator generator = new SsbGenerator(0.02);
        for (SsbTable table : SsbTable.values()) {
            Path file = folder.resolve(table.tableName());
            generator.write(table, file);
            run(
                    admin,
                    "CREATE TABLE %s (%s, %s)".formatted(table.tableName(), table.columns(), table.keys()),
                    "COPY %s FROM '%s' (FORMAT csv, HEADER true, DELIMITER '|')".formatted(table.tableName(), file));
        }
        run(admin, """
                CREATE STAR SCHEMA sales ON lineorder (
                  JOIN customer ON lo_custkey = c_custkey, JOIN part ON lo_partkey = p_partkey,
                  JOIN supplier ON lo_suppkey = s_suppkey, JOIN date ON lo_orderdate = d_datekey)""");
        browser = new Browser(System.getProperty("chromedriver"), folder);
    }

    @AfterAll
    static void stop() throws Exception {
        try {
            browser.close();
        } finally {
            admin.close();
            guarded.close();
        }
    }

    /** A script's error, and any breach of the page's policy, would show here. */
    @AfterEach
    void theBrowserComplainsOnlyOfRefusedLogins() throws Exception {
        assertThat(browser.complaints()).allMatch(line -> line.contains("401"));
    }

    private static void submit(String user, String password) throws Exception {
        browser.type("#login-user", user);
        browser.type("#login-password", password);
        browser.click("#login button");
    }

    private static void logIn(String user) throws Exception {
        browser.open(guarded.server().httpUrl());
        submit(user, GuardedServer.passwordOf(user));
        browser.await("#tables summary", "lineorder");
    }

    private static void execute(String sql, String expected) throws Exception {
        browser.type("#sql", sql + RUN_KEYS);
        browser.await(".result", expected);
    }

    @Test
    void itNeedsALoginAndKeepsToTheRole() throws Exception {
        browser.open(guarded.server().httpUrl());
        submit("rita", "wrong");
        browser.await("#login-error", "password is wrong");
        browser.screenshot("login");
        assertThat(browser.texts("#app")).isEmpty();
        submit("rita", GuardedServer.passwordOf("rita"));
        browser.await("#who", "read-only");
        execute("SELECT 1;\nDELETE FROM lineorder", "42501");
        assertThat(browser.texts(".failed button")).containsExactly("Go to line 2");
        browser.screenshot("error");
        browser.click("#log-out");
        browser.await("#login", "Log in");
    }

    @Test
    void itShowsResultsAndAProfiledPlan() throws Exception {
        logIn("ada");
        browser.click("#tables summary .name");
        browser.await("#tables li", "c_custkey");
        execute(REVENUE, "25 rows");
        assertThat(browser.texts(".result td").subList(0, 4))
                .isEqualTo(List.of(Sql.rows(admin, REVENUE).get(0).split("\\|")));
        browser.screenshot("query");
        browser.click("#profile");
        browser.await(".plan", "StarJoinExec");
        assertThat(browser.texts(".plan .badge"))
                .anyMatch(note -> note.startsWith("keeps"))
                .anyMatch(note -> note.startsWith("blocks read"));
        assertThat(browser.texts(".plan .bar")).hasSizeGreaterThan(4);
        browser.useScheme("dark");
        browser.screenshot("plan");
        browser.useScheme("light");
        assertThat(browser.evaluate("return performance.getEntriesByType('resource').map(entry => entry.name)"))
                .isNotEmpty()
                .allMatch(url -> url.asText().startsWith(guarded.server().httpUrl() + "/console/"));
    }

    @Test
    void aLongPlanIsDrawnWholeAndATextPlanIsShownAsText() throws Exception {
        logIn("ada");
        browser.type(
                "#sql",
                "SELECT count(*) FROM lineorder JOIN part ON lo_partkey = -p_partkey WHERE random() > length(repeat('x', 6000) || p_name) OR p_name = repeat('y', 6000)");
        browser.click("#profile");
        browser.await(".plan .step", "ScanExec");
        assertThat(browser.texts(".plan .badge.warn")).anyMatch(warning -> warning.startsWith("drops fact rows"));
        execute("EXPLAIN SELECT 1", "ValuesExec");
        assertThat(browser.texts("pre.plan")).containsExactly("ProjectExec [1]\n  ValuesExec rows=1");
    }

    @Test
    void profilingAWriteChangesNothing() throws Exception {
        logIn("ada");
        for (String before : List.of("SELECT 1;", "EXPLAIN ANALYZE", "EXPLAIN (ANALYZE)", "EXPLAIN /**/ ANALYZE")) {
            browser.type("#sql", before + " DELETE FROM lineorder;");
            browser.click("#profile");
            browser.await(".result", before.contains("/*") ? "0A000" : "Plan");
            browser.await("#status", "Not run");
            assertThat(value(admin, "SELECT count(*) > 0 FROM lineorder")).isEqualTo("true");
        }
    }

    @Test
    void valuesAreExactAndLongResultsAreCut() throws Exception {
        logIn("rita");
        execute("SELECT 9007199254740993, 1.10, NULL, TIMESTAMP '2020-02-29 01:02:03.000004'", "1 row");
        assertThat(browser.texts(".result td"))
                .startsWith("9007199254740993", "1.10", "NULL", "2020-02-29 01:02:03.000004");
        execute(Sql.series(1_000_000_000_000L), "First 1,000 rows");
    }

    @Test
    void itDrawsDeclaredStarsAndThoseOfForeignKeys() throws Exception {
        logIn("will");
        browser.click("nav [href='#stars']");
        browser.await(".diagram", "sales");
        assertThat(browser.texts(".node .title")).containsExactly("lineorder", "customer", "part", "supplier", "date");
        assertThat(browser.texts(".link")).hasSize(4);
        browser.setHeight(584);
        browser.screenshot("stars");
        browser.setHeight(Browser.USUAL_HEIGHT);
        browser.click(".node.fact");
        browser.await(".result", "100 rows");
        execute("""
                CREATE SCHEMA travel;
                CREATE TABLE travel.country (id INT PRIMARY KEY, name TEXT);
                CREATE TABLE travel.airport (id INT PRIMARY KEY, name TEXT, country INT REFERENCES travel.country);
                CREATE TABLE travel.airline (id INT PRIMARY KEY, name TEXT, owner INT REFERENCES travel.airline);
                CREATE TABLE travel.flight (origin INT REFERENCES travel.airport, target INT REFERENCES travel.airport,
                  airline INT REFERENCES travel.airline, departure TIMESTAMP WITH TIME ZONE, seats INT)""", "Done");
        browser.await("#tables summary", "flight");
        browser.click("nav [href='#stars']");
        browser.await(".diagram", "From foreign keys");
        assertThat(browser.texts(".diagram:last-child .title"))
                .containsExactly("flight", "airport", "country", "airport", "country", "airline");
        browser.evaluate("document.querySelector('.diagram:last-child').scrollIntoView()");
        browser.screenshot("snowflake");
        run(admin, "DROP SCHEMA travel CASCADE");
    }

    @Test
    void itListsAndCancelsRunningQueries() throws Exception {
        logIn("ada");
        browser.type("#sql", Sql.ENDLESS + RUN_KEYS);
        browser.click("nav [href='#activity']");
        browser.await("#running", "generate_series");
        browser.click("nav [href='#query']");
        browser.click("#cancel");
        browser.await(".failed", "57014");
        try (Connection other = guarded.connect("will")) {
            Future<?> endless = inBackground(() -> assertFails(
                    "57014", () -> run(other, "SELECT sum(a.lo_tax * b.lo_tax % 7) FROM lineorder a, lineorder b")));
            browser.click("nav [href='#activity']");
            browser.await("#running", "lo_tax");
            browser.screenshot("activity");
            // The list is drawn anew each second, so the button is found and pressed in one step.
            browser.evaluate("document.querySelector('#running button').click()");
            endless.get();
            browser.await("#running", "Nothing is running");
        }
    }

    @Test
    void aLostTransactionIsNotPassedOver() throws Exception {
        logIn("ada");
        execute("BEGIN", "Done");
        browser.await("#transaction", "In a transaction");
        run(
                admin,
                "KILL SESSION "
                        + value(
                                admin,
                                "SELECT session_id FROM information_schema.sessions WHERE state = 'idle in transaction'"));
        execute("COMMIT", "57P01");
        assertThat(browser.texts("#transaction")).isEmpty();
        browser.click("#new-session");
        execute("SELECT 42", "1 row");
    }

    @Test
    void namesAndValuesStayText() throws Exception {
        String table = "\"%s'\"\"\"".formatted(MARKUP);
        run(
                admin,
                "CREATE TABLE %s (\"%s\" TEXT PRIMARY KEY)".formatted(table, MARKUP),
                "CREATE TABLE \"<b>\" (\"<i>\" TEXT REFERENCES %s)".formatted(table),
                "INSERT INTO %s VALUES ('%s')".formatted(table, MARKUP));
        logIn("ada");
        browser.type("#filter", "onerror");
        browser.click("#tables summary .name");
        browser.await("#tables li", MARKUP);
        browser.click("#tables summary button");
        browser.await(".result td", MARKUP);
        browser.await(".result th", MARKUP);
        browser.click("#profile");
        browser.await(".plan", MARKUP);
        browser.click("nav [href='#stars']");
        browser.await(".diagram h2", "<b>");
        browser.click("nav [href='#activity']");
        browser.await("#recent", MARKUP);
        assertThat(browser.evaluate(
                                "return document.title + document.querySelectorAll('main img, aside img, b, i').length")
                        .asText())
                .isEqualTo("Asterism0");
        run(admin, "DROP TABLE \"<b>\", " + table);
    }

    @Test
    void anotherSitesPageCannotUseAServerWithoutLogins() throws Exception {
        HttpServer site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 1);
            exchange.getResponseBody().write(' ');
            exchange.close();
        });
        site.start();
        try (LocalServer open = LocalServer.start()) {
            browser.open("http://127.0.0.1:" + site.getAddress().getPort());
            browser.evaluate("""
                    const request = { method: 'POST', body: '{"action": "open"}', headers: { 'Content-Type': 'application/json' } };
                    return Promise.allSettled(['cors', 'no-cors'].map(mode => fetch(arguments[0], { ...request, mode }))).then(() => 0);""", open.server().httpUrl() + "/console/api");
            assertThat(open.database().activity().sessions()).isEmpty();
            browser.open(open.server().httpUrl());
            browser.await("#tables", "no tables yet");
            browser.open("http://127.0.0.1:" + site.getAddress().getPort());
            assertThat(browser.complaints()).anyMatch(line -> line.contains("CORS"));
        } finally {
            site.stop(0);
        }
    }
}
