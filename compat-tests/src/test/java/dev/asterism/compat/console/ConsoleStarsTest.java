package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Tpch;
import dev.asterism.compat.jdbc.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The console's diagrams of stars, and its frame on a phone. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
class ConsoleStarsTest extends InBrowser {
    private static final String PICTURE = "document.querySelector('.viewport svg')";

    @Test
    void aWideStarIsLegibleAndCanBeZoomedAndPanned() throws Exception {
        Tpch suite = new Tpch();
        suite.generate(0.01, folder);
        suite.load(admin, folder, false);
        open("rita", "");
        // Another user declares it while the page is open.
        run(
                admin,
                Files.readString(Path.of(
                                getClass().getResource("/tpch-star/declare.sql").toURI()))
                        .split(";\n"));
        show("stars");
        browser.await(".diagram", "9 dimensions");
        assertThat(scale()).isGreaterThan(0.9);
        assertThat(liesWithin(".viewport svg", ".viewport")).isTrue();
        screenshots("stars");

        double fitting = scale();
        browser.tabTo("[aria-label='Zoom in']");
        browser.press(Browser.ENTER + Browser.ENTER);
        assertThat(scale()).isGreaterThan(1.5 * fitting);
        double left = browser.evaluate("return " + PICTURE + ".getBoundingClientRect().left")
                .asDouble();
        browser.drag(800, 700, 400);
        assertThat(browser.evaluate("return " + PICTURE + ".getBoundingClientRect().left")
                        .asDouble())
                .isLessThan(left - 40);
        browser.tabTo(".node.fact");
        browser.press(Browser.ENTER);
        browser.await(".result", "100 rows");
        run(admin, "DROP TABLE lineitem, orders, partsupp, part, supplier, customer, nation, region CASCADE");
    }

    private static double scale() throws Exception {
        return browser.evaluate("return " + PICTURE + ".getScreenCTM().a").asDouble();
    }

    @Test
    void foreignKeysImplyAStarWhoseFactStaysItsCentre() throws Exception {
        run(
                admin,
                "CREATE SCHEMA travel",
                "CREATE TABLE travel.country (id INT PRIMARY KEY, name TEXT)",
                "CREATE TABLE travel.airport (id INT PRIMARY KEY, name TEXT, country INT REFERENCES travel.country)",
                "CREATE TABLE travel.airline (id INT PRIMARY KEY, name TEXT, owner INT REFERENCES travel.airline)",
                """
                CREATE TABLE travel.flight (id INT PRIMARY KEY, origin INT REFERENCES travel.airport,
                  target INT REFERENCES travel.airport, airline INT REFERENCES travel.airline, departure TIMESTAMPTZ)""",
                "CREATE TABLE travel.incident (flight INT REFERENCES travel.flight, note TEXT)",
                "INSERT INTO travel.flight (id) " + Sql.series(100),
                "INSERT INTO travel.incident VALUES (1, 'late')");
        open("rita", "#stars");
        browser.await(".diagram", "From foreign keys");
        assertThat(browser.texts(".node.fact .title")).containsExactly("flight");
        assertThat(browser.texts(".node .title"))
                .containsExactly("flight", "airport", "country", "airport", "country", "airline");
        browser.screenshot("snowflake");

        browser.setSize(390, 780);
        browser.click("#show-tables");
        browser.click("#tables .name", "incident");
        browser.await("#tables li", "note");
        browser.screenshot("tables-narrow");
        browser.click("[aria-label='Rows of incident']");
        browser.await(".result td", "late");
        browser.click("#log-out");
        browser.await("#login", "Log in");
        browser.useWideScreen();
        run(admin, "DROP SCHEMA travel CASCADE");
    }
}
