package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.AsterismConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Follows the tutorial's steps in the browser. Its screenshot is the tutorial's picture. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
class ConsoleTutorialTest extends InBrowser {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path FILES = ROOT.resolve("examples/tutorial");

    @Test
    void theSampleFilesBecomeTheStarAndTheChartOfThePage() throws Exception {
        String page = Files.readString(ROOT.resolve("docs/tutorial.md"));
        admin.unwrap(AsterismConnection.class).load("sale", FILES.resolve("sale.csv"), Map.of(), bytes -> {});
        open("ada", "#load");
        browser.useScheme("light");
        browser.choose("#files", FILES.resolve("shop.csv"), FILES.resolve("product.json"));
        browser.await("#load-all[aria-disabled=false]", "Load 2 files");
        browser.await(".upload td", "Oslo");
        browser.await(".upload td", "Skis");
        browser.click("#load-all");
        browser.await("#suggestion pre", "CREATE STAR SCHEMA");
        // The commands for readers without a browser declare the same.
        assertThat(browser.texts("#suggestion pre")
                        .get(0)
                        .replace("public.", "")
                        .replace(";", "")
                        .lines())
                .hasSize(5)
                .allSatisfy(line -> assertThat(page).contains(line.strip()));
        browser.click("#create-star", "Create and explore");
        browser.await(".pivot", "600");

        add("measures", "amount", "128,740.1");
        add("rows", "sold", "2025");
        add("columns", "category", "Winter");
        browser.click(".pivot .drill", "2025");
        browser.await(".pivot tbody", "2025-12");
        browser.await(".pivot tfoot", "69,790.8");
        browser.await("canvas", "");
        browser.screenshot("tutorial");

        int rollup = page.indexOf("CREATE MATERIALIZED VIEW");
        run(admin, page.substring(rollup, page.indexOf('"', rollup)));
        browser.click("#shelf-columns .remove");
        browser.await("#answer .badge", "from rollup monthly");
    }

    private static void add(String shelf, String column, String expected) throws Exception {
        browser.click("#shelf-" + shelf + " .add");
        browser.click("dialog .name", column);
        browser.await(".pivot", expected);
    }
}
