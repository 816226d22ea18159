package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.await;
import static dev.asterism.compat.jdbc.Sql.inBackground;
import static dev.asterism.compat.jdbc.Sql.rows;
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
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The console's query and activity views. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
class ConsoleTest extends InBrowser {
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

    @BeforeAll
    static void load() throws Exception {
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
        assertThat(browser.texts(".failed button")).containsExactly("Line 2");
        browser.screenshot("error");
        browser.click("#log-out");
        browser.await("#login", "Log in");
    }

    @Test
    void itShowsResultsAndAProfiledPlan() throws Exception {
        open("ada", "");
        browser.click("#tables .entry .name");
        browser.await("#tables li", "c_custkey");
        execute(REVENUE, "25 rows");
        assertThat(browser.texts(".result td").subList(0, 4))
                .isEqualTo(List.of(Sql.rows(admin, REVENUE).get(0).split("\\|")));
        screenshots("query");
        browser.click(".result .switcher button", "Chart");
        await(() -> browser.evaluate("return globalThis.Chart?.getChart(document.querySelector('canvas')) != null")
                .asBoolean());
        assertThat(browser.evaluate(
                                "const { labels, datasets } = Chart.getChart(document.querySelector('canvas')).data; return [labels.length, datasets.length, datasets[0].data[0]].join()")
                        .asText())
                .isEqualTo("5,5," + Sql.rows(admin, REVENUE).get(0).split("\\|", -1)[3]);
        browser.screenshot("chart");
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
        open("ada", "");
        write(
                "SELECT count(*) FROM lineorder JOIN part ON lo_partkey = -p_partkey WHERE random() > length(repeat('x', 6000) || p_name) OR p_name = repeat('y', 6000)");
        browser.click("#profile");
        browser.await(".plan .step", "ScanExec");
        assertThat(browser.texts(".plan .badge.warn")).anyMatch(warning -> warning.startsWith("drops fact rows"));
        execute("EXPLAIN SELECT 1", "ValuesExec");
        assertThat(browser.texts("pre.plan")).containsExactly("ProjectExec [1]\n  ValuesExec rows=1");
    }

    @Test
    void profilingAWriteChangesNothing() throws Exception {
        open("ada", "");
        for (String before : List.of("SELECT 1;", "EXPLAIN ANALYZE", "EXPLAIN (ANALYZE)", "EXPLAIN /**/ ANALYZE")) {
            write(before + " DELETE FROM lineorder;");
            browser.click("#profile");
            browser.await(".result", "Not run");
            assertThat(value(admin, "SELECT count(*) > 0 FROM lineorder")).isEqualTo("true");
        }
    }

    @Test
    void profileTellsQueriesFromWritesAsTheDatabaseDoes() throws Exception {
        open("ada", "");
        for (String sql : List.of(
                "SELECT p_size AS merge FROM part WHERE p_size > 17",
                "CREATE TABLE made AS SELECT * FROM part WHERE p_size > 17")) {
            write(sql);
            browser.click("#profile");
            browser.await(".plan", "p_size > 17");
            assertThat(browser.texts(".plan .bar")).isNotEmpty();
        }
        browser.await(".result", "no table was made");
        assertFails("42P01", () -> run(admin, "TABLE made"));
        write("WITH gone AS (DELETE FROM lineorder RETURNING 1) SELECT count(*) FROM gone");
        browser.click("#profile");
        browser.await(".result", "Not run");
    }

    @Test
    void aSlowJoinIsMarkedWithItsWarning() throws Exception {
        open("rita", "");
        write(
                "SELECT count(*) FROM lineorder JOIN date ON lo_discount = d_monthnuminyear WHERE lo_tax = 1 AND lo_revenue % d_year = 1");
        browser.click("#profile");
        browser.await(".plan .warned", "multiplies fact rows");
        assertThat(browser.texts(".plan .warned td.right").get(0)).isNotEmpty();
        assertThat(browser.texts(".plan .hottest strong"))
                .singleElement()
                .asString()
                .contains("Join");
        assertThat(browser.texts(".plan .hottest td.right")).hasSize(2).doesNotContain("");
        browser.screenshot("warning");
    }

    @Test
    void aFailedScriptSaysWhereAndWhatWasSkipped() throws Exception {
        open("nora", "");
        execute(
                IntStream.rangeClosed(1, 25)
                        .mapToObj(line -> line == 5 ? "SELECT nothing;" : "SELECT " + line + ";")
                        .collect(Collectors.joining("\n")),
                "Failed");
        assertThat(browser.texts(".result .line")).containsExactly("Line 1", "Line 2", "Line 3", "Line 4", "Line 5");
        assertThat(browser.texts(".result .statement")).startsWith("SELECT 1").endsWith("SELECT nothing");
        assertThat(browser.texts(".failed p"))
                .singleElement()
                .asString()
                .contains("nothing")
                .doesNotContain("line");
        browser.await("#skipped", "20 statements");
        assertThat(liesWithin(".faulty", "#editor")).isTrue();
        assertThat(liesWithin(".failed", "#results")).isTrue();
        browser.screenshot("script");
        execute("SELECT 1; SELECT 2,\n  (3 +\n  nothing)", "Line 3");
        browser.click(".failed .line");
        assertThat(browser.evaluate("return " + EDITOR + ".getCursor().ch").asInt())
                .isEqualTo(2);
    }

    @Test
    void aLargeResultLeavesRoomForTheNext() throws Exception {
        open("rita", "");
        send("SELECT repeat('x', 9000) FROM part; SELECT repeat('y', 9000) FROM part; SELECT count(*) FROM supplier");
        browser.await(".result:last-child td", value(admin, "SELECT count(*) FROM supplier"));
    }

    @Test
    void theEditorCompletesUndoesAndKeepsALongDraft() throws Exception {
        open("rita", "");
        write("");
        browser.press("SELECT 1 FROM supp");
        browser.await(".CodeMirror-hint", "supplier");
        browser.press(Browser.TAB + " WHERE s_na");
        browser.await(".CodeMirror-hint", "s_nation");
        browser.screenshot("completion");
        browser.press(Browser.DOWN + Browser.ENTER);
        assertThat(written()).isEqualTo("SELECT 1 FROM supplier WHERE s_nation");
        assertThat(browser.texts(".cm-keyword")).containsExactly("SELECT", "FROM", "WHERE");
        browser.press(Browser.CONTROL, "z");
        assertThat(written()).isEqualTo("SELECT 1 FROM supplier WHERE s_na");
        browser.press(Browser.ESCAPE + Browser.TAB);
        assertThat(browser.hasFocus("#run")).isTrue();
        String draft = "SELECT 1 ;\n".repeat(5000);
        write(draft);
        browser.reload();
        logIn("rita");
        assertThat(written()).isEqualTo(draft);
    }

    @Test
    void theSidebarWritesSqlThatRunsAndListsTemporaryTables() throws Exception {
        open("will", "");
        execute("CREATE TEMPORARY TABLE alarm AS SELECT 'seven' AS \"current_time\", ARRAY[1] AS days", "changed");
        write("SELECT ");
        browser.click("#tables .name", "alarm");
        browser.await("#tables li", "daysinteger[]");
        browser.click("#tables li .name", "current_time");
        assertThat(written()).isEqualTo("SELECT \"current_time\"");
        write("SELECT 1 -- a comment");
        browser.tabTo("#tables .entry .plain");
        browser.press(Browser.TAB + Browser.ENTER);
        browser.await(".result td", "seven");
        assertThat(written()).startsWith("SELECT 1; -- a comment\n\nSELECT * FROM pg_temp.alarm");
        assertThat(rows(admin, "SELECT query FROM information_schema.recent_queries WHERE user_name = 'will'"))
                .noneMatch(query -> query.contains("information_schema"));
    }

    @Test
    void aUserSeesAndReadsOnlyWhatIsGranted() throws Exception {
        run(admin, "GRANT SELECT (c_name) ON customer TO nora");
        open("nora", "");
        assertThat(browser.texts("#tables .name")).containsExactly("customer");
        assertThat(browser.texts("nav a")).doesNotContain("Load");
        browser.tabTo("#tables .entry .plain");
        browser.press(Browser.TAB + Browser.ENTER);
        browser.await(".result", "100 rows");
        browser.click(".result .csv");
        assertThat(Files.readAllLines(browser.downloaded("result.csv")))
                .hasSize(101)
                .startsWith("\uFEFFc_name");
        show("stars");
        browser.await("#stars-view", "no star");
        show("activity");
        browser.await("#sessions", "nora");
        assertThat(browser.texts("#activity-view td")).doesNotContain("ada");
        run(admin, "REVOKE SELECT (c_name) ON customer FROM nora");
    }

    @Test
    void resultsDownloadWholeAndAChangeIsNotRunAgain() throws Exception {
        open("will", "");
        execute(
                "SELECT lo_orderkey, '=1+1' AS formula, lo_revenue, -5 AS loss FROM lineorder -- all of it",
                "First 1,000 rows");
        String facts = value(admin, "SELECT count(*) FROM lineorder");
        browser.click(".result .csv");
        List<String> lines = Files.readAllLines(browser.downloaded("result.csv"));
        assertThat(lines).hasSize(Integer.parseInt(facts) + 1);
        assertThat(lines.get(1)).contains("'=1+1").endsWith(",-5");
        browser.click(".result .parquet");
        assertThat(rows(
                        admin,
                        "SELECT count(*), sum(lo_revenue) FROM read_parquet('%s')"
                                .formatted(browser.downloaded("result.parquet"))))
                .isEqualTo(rows(admin, "SELECT count(*), sum(lo_revenue) FROM lineorder"));
        execute(
                "CREATE TEMPORARY TABLE t (a DECIMAL(5, 2), b TEXT); INSERT INTO t VALUES (1.5, 'it''s'), (NULL, '') RETURNING *",
                "2 rows");
        browser.click(".result .csv");
        assertThat(Files.readAllLines(browser.downloaded("result.csv")))
                .containsExactly("\uFEFFa,b", "1.50,it's", ",\"\"");
        execute("SELECT count(*) AS n FROM t", "1 row");
        assertThat(browser.texts(".result td")).startsWith("2");
        run(admin, "CREATE SEQUENCE ticket");
        run(admin, "GRANT USAGE ON SEQUENCE ticket TO will");
        execute("SELECT nextval('ticket') AS ticket", "ticket");
        browser.click(".result .csv");
        assertThat(Files.readAllLines(browser.downloaded("result.csv"))).containsExactly("\uFEFFticket", "1");
        run(admin, "DROP SEQUENCE ticket");
    }

    @Test
    void valuesAreExactAndLongResultsAreCut() throws Exception {
        open("rita", "");
        execute("SELECT 9007199254740993, 1.10, NULL, TIMESTAMP '2020-02-29 01:02:03.000004'", "1 row");
        assertThat(browser.texts(".result td"))
                .startsWith("9007199254740993", "1.10", "NULL", "2020-02-29 01:02:03.000004");
        run(admin, "CREATE TYPE mood AS ENUM ('calm')");
        execute(
                "SELECT ARRAY[1, 2], '{\"a\": 1}'::jsonb, INTERVAL '1 day', 'calm'::mood, 1.50::numeric, '', ' ', repeat('long ', 50)",
                "calm");
        assertThat(browser.texts(".result td"))
                .startsWith("{1,2}", "{\"a\": 1}", "1 day", "calm", "1.50", "empty", " ");
        assertThat(browser.texts(".result th small")).startsWith("integer[]", "jsonb", "interval", "enum", "numeric");
        assertThat(browser.texts(".result .null, .result .spaced")).containsExactly("empty", " ");
        browser.screenshot("types");
        browser.click(".result .long");
        browser.await("dialog pre", "long ".repeat(50));
        browser.press(Browser.ESCAPE);
        execute(Sql.series(1_000_000_000_000L), "First 1,000 rows");
    }

    @Test
    void itListsAndCancelsRunningQueries() throws Exception {
        open("ada", "");
        send(Sql.ENDLESS);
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
            screenshots("activity");
            browser.evaluate("getSelection().selectAllChildren(document.querySelector('#running code'))");
            browser.await("#paused", "Paused");
            browser.evaluate("getSelection().removeAllRanges()");
            browser.tabTo("#running button");
            List<String> before = browser.texts("#running td");
            await(() -> !browser.texts("#running td").equals(before));
            browser.press(Browser.ENTER);
            endless.get();
            browser.await("#running", "Nothing is running");
        }
    }

    @Test
    void aLostTransactionIsNotPassedOver() throws Exception {
        open("ada", "");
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
        open("ada", "");
        browser.type("#filter", "onerror");
        await(() -> browser.texts("#tables .entry").size() == 1);
        browser.click("#tables .entry .name");
        browser.await("#tables li", MARKUP);
        browser.click("#tables .rows");
        browser.await(".result td", MARKUP);
        browser.await(".result th", MARKUP);
        browser.click("#profile");
        browser.await(".plan", MARKUP);
        browser.click("nav [href='#stars']");
        browser.await(".diagram h2", "<b>");
        browser.click("nav [href='#activity']");
        browser.await("#recent", MARKUP);
        assertNothingBecameMarkup();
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
