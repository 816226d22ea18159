package dev.asterism.compat.command;

import static dev.asterism.compat.command.Exit.assertOneLine;
import static dev.asterism.compat.command.Exit.asterism;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the SQL of the manual's recipes, as the pages have it. */
class RecipesTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```sql\n(.*?)```");

    private static final Path DOCS = Path.of("..", "docs");

    @TempDir
    Path folder;

    private static List<String> blocks(String page) throws IOException {
        return BLOCK.matcher(Files.readString(DOCS.resolve(page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private Exit run(String script) {
        return asterism(
                "sql",
                "jdbc:asterism:file:" + folder.resolve("data"),
                "--format",
                "csv",
                "-c",
                script.replace("FROM '", "FROM '" + folder + "/"));
    }

    private Exit night(String customers, String sales) throws IOException {
        Files.writeString(folder.resolve("customers.csv"), "code,town,changed\n" + customers);
        Files.writeString(folder.resolve("sales.csv"), "day,code,amount\n" + sales);
        return run(blocks("nightly-load.md").get(1));
    }

    @Test
    void thePageOnComingFromPostgresqlRuns() throws IOException {
        assertThat(run(String.join("", blocks("from-postgresql.md"))).succeeded())
                .isEqualTo("amount\n12\n");
    }

    @Test
    void aNightlyLoadKeepsHistoryAndCanBeRepeated() throws IOException {
        List<String> blocks = blocks("nightly-load.md");
        run(blocks.get(0)).succeeded();
        night("ann,Ayr,2024-01-01\nbob,Cork,2024-01-01\n", "2024-01-01,ann,1\n2024-01-01,bob,2\n")
                .succeeded();
        String expected = "town_then,town_now,amount\nAyr,Bath,11.00\nBath,Bath,100.00\nCork,Cork,2.00\n";
        for (int run = 0; run < 2; run++) {
            night("ann,Bath,2024-01-03\nbob,Cork,2024-01-03\n", "2024-01-02,ann,10\n2024-01-03,ann,100\n")
                    .succeeded();
            assertThat(run(blocks.get(2)).succeeded()).isEqualTo(expected);
        }

        assertOneLine(1, "23502", failure(night("bob,York,2024-01-04\n", "2024-01-04,stranger,5\n")));
        assertOneLine(1, "23514", failure(night("ann,York,2024-01-02\n", "2024-01-04,ann,5\n")));
        assertThat(run(blocks.get(2)).succeeded()).isEqualTo(expected);
        assertThat(run("SELECT count(*) AS versions FROM customer").succeeded()).isEqualTo("versions\n3\n");
    }

    /** Without the notices of what was detected in the files. */
    private static Exit failure(Exit exit) {
        return new Exit(
                exit.status(),
                exit.out(),
                exit.err().substring(Math.max(0, exit.err().indexOf("Error"))));
    }
}
