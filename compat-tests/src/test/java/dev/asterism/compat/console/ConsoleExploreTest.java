package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The console's explore and rollups views. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
class ConsoleExploreTest extends InBrowser {
    /** The star, written out by hand. */
    private static final String JOINED = """
            FROM trip LEFT JOIN port origin ON from_port = origin.id LEFT JOIN port target ON to_port = target.id""";

    @BeforeAll
    static void load() throws Exception {
        run(
                admin,
                "CREATE TABLE port (id INT PRIMARY KEY, town TEXT, coast TEXT)",
                """
                INSERT INTO port VALUES (1, 'Bergen', 'West'), (2, 'Oslo', 'South'), (3, 'Tromsø', 'North'),
                  (4, 'Ålesund', 'West'), (5, NULL, 'North'), (6, 'Bodø', NULL)""",
                """
                CREATE TABLE trip AS SELECT DATE '2021-01-01' + CAST(sqrt(i) * 3.2 AS INT) AS sailed,
                  nullif(i % 7 % 5 + i % 3 + i % 2, 0) AS from_port, i % 11 % 7 + 1 AS to_port,
                  CAST(i % 97 * 1.25 AS DECIMAL(8, 2)) AS fare, i % 1000 AS ship
                FROM generate_series(1, 200000) AS g(i)""",
                """
                CREATE STAR SCHEMA voyages ON trip (
                  LEFT JOIN port AS origin ON from_port = origin.id, LEFT JOIN port AS target ON to_port = target.id)""",
                "GRANT SELECT ON voyages TO nora");
    }

    /** A link to a question about the star. Its parts are JSON with single quotes. */
    private static String link(String measures, String rows, String columns, String filters) {
        String question =
                "{'source': ['public', 'voyages'], 'measures': [%s], 'rows': [%s], 'columns': [%s], 'filters': [%s]}"
                        .formatted(measures, rows, columns, filters);
        return "#explore?"
                + URLEncoder.encode(question.replace('\'', '"'), StandardCharsets.UTF_8)
                        .replace("+", "%20");
    }

    /** Each line of a part of the pivot table: its member, and its cells' exact values. */
    private static List<String> lines(String part) throws Exception {
        List<String> lines = new ArrayList<>();
        browser.evaluate(
                        "return [...document.querySelectorAll(`.pivot ${arguments[0]}`)].map(row => [...row.cells].map(cell => cell.title || cell.textContent).join('|'))",
                        part)
                .forEach(line -> lines.add(line.asText()));
        return lines;
    }

    private static void add(String shelf, String column) throws Exception {
        browser.tabTo("#shelf-" + shelf + " .add");
        browser.press(Browser.ENTER);
        browser.await("dialog .choices", "");
        browser.press(column + Browser.ENTER);
    }

    @Test
    void totalsEqualThoseOfHandWrittenSql() throws Exception {
        open(
                "nora",
                link(
                        "{'fn': 'avg', 'column': 'fare'}, {'fn': 'distinct', 'column': 'ship'}",
                        "{'column': 'origin_coast'}, {'column': 'origin_town'}",
                        "{'column': 'target_coast'}",
                        "{'column': 'target_town', 'test': 'out', 'values': ['Oslo']}"));
        browser.await(".pivot", "Total");
        String cells = Stream.of("target.coast = 'North'", "target.coast = 'West'", "target.coast IS NULL", "true")
                .map("avg(fare) FILTER (WHERE %1$s), count(DISTINCT ship) FILTER (WHERE %1$s)"::formatted)
                .collect(Collectors.joining(", "));
        String query = "SELECT %s, " + cells + " " + JOINED + " WHERE target.town IS DISTINCT FROM 'Oslo' %s";
        assertThat(lines("tfoot tr")).isEqualTo(rows(admin, query.formatted("'Total'", "")));
        assertThat(lines(".subtotal"))
                .isEqualTo(rows(
                        admin,
                        query.formatted(
                                "coalesce(origin.coast, 'NULL')", "GROUP BY origin.coast ORDER BY origin.coast")));
        assertThat(lines("tbody tr:not(.subtotal)"))
                .hasSize(7)
                .isEqualTo(rows(
                        admin,
                        query.formatted(
                                "coalesce(origin.town, 'NULL')",
                                "GROUP BY origin.coast, origin.town ORDER BY origin.coast, origin.town")));
        browser.screenshot("pivot");

        browser.click(".pivot .subtotal .drill", "NULL");
        browser.click("dialog .name", "to_port");
        browser.await("#shelf-filters", "origin_coast is NULL");
        browser.await(".pivot thead", "to_port");
        assertThat(lines("tfoot tr")).isEqualTo(rows(admin, query.formatted("'Total'", "AND origin.coast IS NULL")));

        browser.evaluate(
                "location.hash = arguments[0]",
                link(
                        "{'fn': 'count', 'column': null}, {'fn': 'sum', 'column': 'fare'}",
                        "{'column': 'sailed', 'grain': 'quarter'}",
                        "{'column': 'ship'}",
                        "{'column': 'origin_town', 'test': 'contains', 'values': ['nowhere']}"));
        browser.await(".pivot tfoot", "Total0NULL");
        browser.evaluate(
                "location.hash = arguments[0]",
                link(
                        "",
                        "{'column': 'ship'}, {'column': 'sailed', 'grain': 'month'}",
                        "",
                        "{'column': 'ship', 'test': 'range', 'values': ['100', '']}"));
        browser.await("#answer .badge", "Not every member is shown");
        assertThat(lines("tfoot tr"))
                .containsExactly("Total|" + value(admin, "SELECT count(*) FROM trip WHERE ship >= 100"));
    }

    @Test
    void theKeyboardAloneBuildsAQuestionAndDrillsAndALinkRestoresIt() throws Exception {
        open("ada", "");
        browser.tabTo("nav [href^='#explore']");
        browser.press(Browser.ENTER);
        browser.await(".pivot", "200,000");
        add("measures", "fare");
        browser.await(".pivot", "Sum of fare");
        add("rows", "sailed");
        browser.await(".pivot", "2024");
        add("columns", "origin_coast");
        browser.await(".pivot", "West");
        add("filters", "target_town");
        browser.await("dialog label", "Bergen");
        browser.tabTo("dialog label:nth-child(2) input");
        browser.press(" " + Browser.TAB + " ");
        browser.screenshot("filter");
        browser.press(Browser.ENTER);
        browser.await("#written", "IN ('Bergen', 'Bodø')");
        assertThat(browser.hasFocus("#shelf-filters .add")).isTrue();
        screenshots("explore");

        browser.tabTo(".pivot tr:nth-child(2) .drill");
        browser.press(Browser.ENTER);
        browser.await(".pivot", "2022-12");
        browser.tabTo(".pivot tr:nth-child(3) .drill");
        browser.press(Browser.ENTER);
        browser.await(".pivot", "2022-03-31");
        browser.tabTo("[data-key='Chart line']");
        browser.press(Browser.ENTER);
        browser.await("canvas[aria-label^='A line']", "");
        List<String> days = lines("tr");
        assertThat(lines("tfoot tr").get(0))
                .endsWith(
                        "|"
                                + value(
                                        admin,
                                        "SELECT sum(fare) " + JOINED
                                                + " WHERE target.town IN ('Bergen', 'Bodø') AND sailed BETWEEN '2022-03-01' AND '2022-03-31'"));
        browser.screenshot("days");

        open("rita", browser.evaluate("return location.hash").asText());
        browser.await("canvas[aria-label^='A line']", "");
        assertThat(lines("tr")).hasSize(33).isEqualTo(days);
    }

    @Test
    void adviceBecomesARollupThatAnswers() throws Exception {
        String link = link("{'fn': 'sum', 'column': 'fare'}", "{'column': 'sailed', 'grain': 'year'}", "", "");
        open("ada", link);
        browser.await("#answer .badge", "no rollup");
        List<String> years = lines("tr");
        show("rollups");
        browser.await("#advice pre", "CREATE MATERIALIZED VIEW");
        run(admin, "CREATE MATERIALIZED VIEW towns AS SELECT town FROM port");
        browser.click("#refresh");
        browser.await("#rollups", "changes at REFRESH");
        screenshots("rollups");
        browser.click("#advice .primary");
        browser.await("#rollups", "always exact");
        run(admin, "CREATE MATERIALIZED VIEW daily AS SELECT sailed, sum(fare) AS fares FROM voyages GROUP BY sailed");
        show("explore");
        browser.await("#answer .badge", "from rollup");
        assertThat(lines("tr")).isEqualTo(years);

        open("nora", "#rollups");
        browser.await("#rollups", "There is no rollup");
        assertThat(browser.texts("#advice-title, #advice .card, #alert")).isEmpty();
        for (String rollup : rows(admin, "SELECT rollup_name FROM information_schema.rollups")) {
            run(admin, "DROP MATERIALIZED VIEW " + rollup);
        }
    }

    @Test
    void namesAndValuesStayTextInThePageAndInItsSql() throws Exception {
        String awkward = MARKUP + "'\"); --";
        String name = '"' + awkward.replace("\"", "\"\"") + '"';
        run(
                admin,
                "CREATE TABLE %1$s AS SELECT %2$s AS %1$s, 1 AS \"select\" UNION ALL SELECT 'plain', 2"
                        .formatted(name, "'" + awkward.replace("'", "''") + "'"),
                "GRANT SELECT ON %s TO nora".formatted(name));
        open("nora", "#explore");
        browser.await("#source", awkward);
        browser.await("#written", "onerror");
        add("rows", "onerror");
        browser.click(".pivot .drill", awkward);
        browser.click("dialog .name", "select");
        browser.await(".pivot thead", "select");
        assertThat(lines("tbody tr")).containsExactly("1|1");
        browser.click("#shelf-filters .plain");
        browser.await("dialog label", "plain");
        assertNothingBecameMarkup();
        browser.press(Browser.ESCAPE);
        run(admin, "DROP TABLE " + name);

        for (String forged : List.of(
                link("{'fn': 'nextval', 'column': 'fare'}", "", "", ""),
                link("", "{'column': 'sailed', 'grain': 'x'}", "", ""),
                link("", "", "", "{'column': 'fare', 'test': 'in', 'values': [['1']]}"))) {
            browser.evaluate(
                    "document.getElementById('answer').replaceChildren(); location.hash = arguments[0]", forged);
            browser.await("#answer", "The link is damaged");
        }
    }
}
