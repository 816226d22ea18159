package dev.asterism.planner.optimize;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.explain.PlanPrinter;
import dev.asterism.planner.EarlyRows;
import dev.asterism.planner.PlannedQuery;
import dev.asterism.planner.Planner;
import dev.asterism.planner.PlanningContext;
import dev.asterism.planner.RollupQueries;
import dev.asterism.planner.rollup.Rollup;
import dev.asterism.planner.rollup.RollupChoice;
import dev.asterism.planner.rollup.RollupShape;
import dev.asterism.planner.schema.AttachedTables;
import dev.asterism.planner.schema.Authority;
import dev.asterism.planner.schema.FileRelations;
import dev.asterism.planner.schema.SystemTables;
import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.RelationName;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.snapshot.TableData;
import dev.asterism.storage.table.TableState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares plans with the files in {@code plans}. A line that starts with {@code >} is a query, and the lines after it
 * are its plan; a comment at its end may turn a switch or a rule off. Each rule has a file in {@code plans/rules}, which
 * also says whether it fired. {@code -Dplans.update} writes the files anew, to be reviewed as a diff.
 */
class GoldenPlanTest {
    private static final Path PLANS = Path.of("src", "test", "resources", "plans");
    private static final String WITHOUT = "-- without ";

    private final Planner planner = new Planner();
    private final Snapshot snapshot = new ShopDatabase();

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(PLANS)) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    static List<String> rules() {
        return DisabledRules.allNames();
    }

    @ParameterizedTest
    @MethodSource("files")
    void plansAreAsRecorded(Path file) throws IOException {
        String subject = file.getFileName().toString().replace(".txt", "");
        List<String> recorded = Files.readAllLines(file);
        List<String> actual = new ArrayList<>();
        for (String line : recorded) {
            if (line.isEmpty() || line.startsWith("#")) {
                actual.add(line);
            } else if (line.startsWith("> ")) {
                actual.add(line);
                actual.addAll(explain(line.substring(2), subject));
            }
        }
        if (System.getProperty("plans.update") != null) {
            Files.write(file, actual);
        }
        assertThat(String.join("\n", actual)).isEqualTo(String.join("\n", recorded));
    }

    @ParameterizedTest
    @MethodSource("rules")
    void eachRuleIsShownToFireToHoldBackAndToBeSwitchedOff(String rule) throws IOException {
        Map<Boolean, List<String>> byFiring = Files.readAllLines(
                        PLANS.resolve("rules").resolve(rule + ".txt"))
                .stream()
                .filter(line -> line.startsWith("> ") && !line.contains(" -- "))
                .map(line -> line.substring(2))
                .collect(Collectors.partitioningBy(
                        sql -> plan(sql, rule).summary().rules().contains(rule)));

        assertThat(byFiring.get(false)).as("queries on which it must not fire").isNotEmpty();
        assertThat(byFiring.get(true))
                .allSatisfy(sql -> assertThat(
                                plan(sql + WITHOUT + rule, rule).summary().rules())
                        .doesNotContain(rule))
                .anySatisfy(sql -> assertThat(PlanPrinter.lines(
                                plan(sql + WITHOUT + rule, rule).plan()))
                        .isNotEqualTo(PlanPrinter.lines(plan(sql, rule).plan())));
    }

    private List<String> explain(String sql, String subject) {
        try {
            PlannedQuery planned = plan(sql, subject);
            List<String> lines = new ArrayList<>(PlanPrinter.lines(planned.plan()));
            if (rules().contains(subject)) {
                lines.add(planned.summary().rules().contains(subject) ? "(fired)" : "(did not fire)");
            }
            return lines;
        } catch (AsterismException refusal) {
            return List.of(refusal.state().code() + " " + refusal.getMessage());
        }
    }

    private PlannedQuery plan(String sql, String subject) {
        PlanningContext context = new PlanningContext(
                snapshot,
                List.of(Catalog.DEFAULT_SCHEMA),
                null,
                SystemTables.NONE,
                AttachedTables.NONE,
                FileRelations.NONE,
                EarlyRows.NONE,
                List.of(),
                !sql.endsWith("-- star_rewrite off"),
                !sql.endsWith("-- optional_rules off"),
                DisabledRules.parse(
                        sql.contains(WITHOUT) ? sql.substring(sql.indexOf(WITHOUT) + WITHOUT.length()) : ""),
                Authority.UNRESTRICTED);
        Statement.Explain explain = (Statement.Explain) planner.parse("EXPLAIN " + sql);
        return planner.plan(
                (Statement.Query) explain.statement(), context, subject.equals("RollupRule") ? rollup(context) : null);
    }

    private RollupChoice.Offer rollup(PlanningContext context) {
        String sql =
                "CREATE VIEW monthly AS SELECT yr, mon, shop_id, sum(units) FROM sale JOIN calendar USING (day_id) GROUP BY 1, 2, 3";
        RollupShape shape = RollupQueries.shapeOf(
                planner.define((Statement.CreateView) planner.parse(sql), context, ZoneOffset.UTC), context);
        return new RollupChoice.Offer() {
            @Override
            public List<Rollup> rollups() {
                return List.of(new Rollup(
                        shape.asTable(Long.MAX_VALUE, new RelationName(Catalog.DEFAULT_SCHEMA, "monthly")), shape));
            }

            @Override
            public TableData rows(Rollup rollup) {
                return TableState.empty(rollup.table());
            }
        };
    }
}
