package dev.asterism.compat.console;

import static dev.asterism.compat.jdbc.Sql.assertFails;
import static dev.asterism.compat.jdbc.Sql.run;
import static dev.asterism.compat.jdbc.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The console's load view. */
@EnabledIfSystemProperty(named = "chromedriver", matches = ".+")
class ConsoleLoadTest extends InBrowser {
    private static Path file(String name, String text) throws Exception {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void filesBecomeAStarAndAChart() throws Exception {
        Path sales = file(
                "Sales 2024.csv",
                IntStream.range(0, 40_000)
                        .mapToObj(row -> "%d,%02d/%02d/2024,%d,%d.50%n"
                                .formatted(row % 4 + 1, row % 12 + 1, row % 5 + 1, row % 3 + 1, row % 90))
                        .collect(Collectors.joining("", "shop_id,sold,units,amount\n", "")));
        Path shops = file(
                "shops.json",
                "[{\"id\": 1, \"town\": \"Oslo\"}, {\"id\": 2, \"town\": \"Lima\"}, {\"id\": 3, \"town\": \"Pune\"}]");
        open("will", "#load");
        browser.screenshot("load-empty");
        browser.choose("#files", sales, shops);
        browser.await(".upload .problem", "DATE_ORDER");
        browser.await(".upload td", "Lima");
        screenshots("load");
        browser.tabTo(".wanted select");
        browser.press(Browser.DOWN);
        browser.await(".upload td", "2024-02-02");
        assertThat(browser.texts(".upload:first-child th"))
                .startsWith("shop_idbigint", "solddate", "unitsbigint", "amountnumeric");
        assertFails("42P01", () -> run(admin, "TABLE sales_2024"));

        browser.click("#load-all", "Load 2 files");
        browser.await("#suggestion pre", "LEFT JOIN public.shops ON sales_2024.shop_id = shops.id");
        assertThat(browser.texts("#suggestion li")).singleElement().asString().contains("30,000 of 40,000");
        assertThat(value(admin, "SELECT max(sold) FROM sales_2024")).isEqualTo("2024-05-12");
        assertFails("42P01", () -> run(admin, "TABLE sales_2024_star"));
        screenshots("suggestion");
        browser.click("#create-star");
        browser.await(".pivot", "40,000");
        browser.click("#shelf-rows .add");
        browser.click("dialog .name", "town");
        browser.await(".pivot tbody", "Pune10,000NULL10,000");
        browser.await("canvas", "");
    }

    @Test
    void aUserWithOneGrantDropsAFileAndSetsBadRowsAside() throws Exception {
        run(admin, "CREATE TABLE visit (\"%s\" TEXT, guests INT)".formatted(MARKUP), "GRANT INSERT ON visit TO nora");
        open("nora", "#load");
        assertThat(browser.evaluate("return document.querySelectorAll('#tables .rows').length")
                        .asInt())
                .isZero();
        browser.evaluate("""
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([arguments[1]], arguments[0]));
                document.getElementById('drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));""", MARKUP + ".csv", "%1$s,guests\n%1$s,1\nb,2\n=c,many\nd,4\n".formatted(MARKUP));
        browser.await(".upload td", MARKUP);
        assertNothingBecameMarkup();
        browser.click("#load-all", "Load 1 file");
        browser.await(".upload .problem", "42501");
        browser.type(".upload [data-key=table]", "visit");
        browser.await(".upload .badge", "adds to its rows");
        browser.click("#load-all");
        browser.await(".upload .problem", "many");
        browser.click(".upload summary");
        browser.click("[name=REJECTS]");
        browser.await("#load-all[aria-disabled=false]", "Load 1 file");
        browser.click("#load-all");
        browser.await(".upload .badge", "3 rows loaded");
        assertThat(Files.readString(browser.downloaded("visit-rejects.csv"))).contains("'=c,many");
        browser.await("#suggestion", "no new star");
        assertThat(value(admin, "SELECT sum(guests) FROM visit")).isEqualTo("7");
        run(admin, "DROP TABLE visit");
    }
}
