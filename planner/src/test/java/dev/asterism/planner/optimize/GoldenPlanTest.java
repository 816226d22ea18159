package dev.asterism.planner.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.explain.PlanPrinter;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.snapshot.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares plans with the files in {@code plans}, one for each rule. A line that starts with {@code >} is a query, and
 * the lines after it are its plan; a comment at its end may turn a switch off. {@code -Dplans.update} writes the files
 * anew, to be reviewed as a diff.
 */
class GoldenPlanTest {
    private static final Path PLANS = Path.of("src", "test", "resources", "plans");

    private final Planner planner = new Planner();
    private final Snapshot snapshot = new ShopDatabase();

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(PLANS)) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void plansAreAsRecorded(Path file) throws IOException {
        List<String> recorded = Files.readAllLines(file);
        List<String> actual = new ArrayList<>();
        for (String line : recorded) {
            if (line.isEmpty() || line.startsWith("#")) {
                actual.add(line);
            } else if (line.startsWith("> ")) {
                actual.add(line);
                actual.addAll(explain(line.substring(2)));
            }
        }
        if (System.getProperty("plans.update") != null) {
            Files.write(file, actual);
        }
        assertThat(String.join("\n", actual)).isEqualTo(String.join("\n", recorded));
    }

    private List<String> explain(String sql) {
        PlanningContext context = new PlanningContext(
                snapshot,
                Catalog.DEFAULT_SCHEMA,
                List.of(),
                List.of(),
                !sql.endsWith("-- star_rewrite off"),
                !sql.endsWith("-- optional_rules off"));
        try {
            Statement.Explain explain = (Statement.Explain) planner.parse("EXPLAIN " + sql);
            return PlanPrinter.lines(
                    planner.plan((Statement.Query) explain.statement(), context).plan());
        } catch (AsterismException refusal) {
            return List.of(refusal.state().code() + " " + refusal.getMessage());
        }
    }
}
