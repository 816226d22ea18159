package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.script.Rendering;
import dev.asterism.compat.script.Script;
import dev.asterism.compat.script.ScriptRunner;
import dev.asterism.compat.script.Step;
import dev.asterism.compat.setup.Setup;
import dev.asterism.compat.setup.Target;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** SQLite's sqllogictest corpus, against the answers recorded in it. */
class SqlLogicCorpusTest {
    private static final long SEED = 1;
    private static final int AGGREGATE_SCRIPTS = 130;
    private static final int GROUP_BY_SCRIPTS = 14;

    /**
     * The known misses, by script and line. Each uses a column that is neither grouped nor aggregated, which SQLite lets
     * pass. Asterism must refuse them with 42803, as PostgreSQL does.
     */
    private static final Set<String> UNGROUPED = Set.of(
            "random/groupby/slt_good_1:48109",
            "random/groupby/slt_good_3:73982",
            "random/groupby/slt_good_7:67947",
            "random/groupby/slt_good_7:69916",
            "random/groupby/slt_good_10:5967",
            "random/groupby/slt_good_10:47181",
            "random/groupby/slt_good_12:26469",
            "random/groupby/slt_good_12:37235",
            "random/groupby/slt_good_12:62063",
            "random/groupby/slt_good_13:6765");

    @Test
    void sliceOfSelect1ToSelect5() throws SQLException {
        runSample(selectScripts(), 40).assertNoFailure();
    }

    @Test
    @Tag("long")
    void select1ToSelect5() throws SQLException {
        runSample(selectScripts(), Integer.MAX_VALUE).assertNoFailure();
    }

    @Test
    void sliceOfRandomQueries() throws SQLException {
        runSample(List.of("random/aggregates/slt_good_0", "random/groupby/slt_good_0"), 300)
                .assertNoFailure();
    }

    @Test
    void theKnownMissesAreRefused() throws SQLException {
        Findings findings = new Findings("known misses");
        for (String name : UNGROUPED.stream()
                .map(place -> place.split(":", 2)[0])
                .distinct()
                .toList()) {
            run(steps(name), query -> UNGROUPED.contains(query.place()), findings);
        }
        findings.assertNoFailure();
        assertThat(findings.passed()).isEqualTo(UNGROUPED.size());
    }

    /** 695 queries from each of 144 scripts. */
    @Test
    @Tag("long")
    void hundredThousandRandomQueries() throws SQLException {
        List<String> scripts = Stream.concat(
                        IntStream.range(0, AGGREGATE_SCRIPTS).mapToObj(i -> "random/aggregates/slt_good_" + i),
                        IntStream.range(0, GROUP_BY_SCRIPTS).mapToObj(i -> "random/groupby/slt_good_" + i))
                .toList();
        Findings findings = runSample(scripts, 695);
        assertThat(findings.passed() + findings.failed()).isGreaterThanOrEqualTo(100_000);
        findings.assertNoFailure();
    }

    private static List<String> selectScripts() {
        return IntStream.rangeClosed(1, 5).mapToObj(i -> "select" + i).toList();
    }

    /** Runs each script's statements and a seeded sample of its queries. */
    private static Findings runSample(List<String> scripts, int queriesOfEach) throws SQLException {
        Findings findings = new Findings("sqllogictest " + scripts.get(0) + " to " + scripts.get(scripts.size() - 1));
        Random random = new Random(SEED);
        for (String name : scripts) {
            List<Step> steps = steps(name);
            List<Step> queries = new ArrayList<>(
                    steps.stream().filter(Step.Select.class::isInstance).toList());
            Collections.shuffle(queries, random);
            Set<Step> sample = Set.copyOf(queries.subList(0, Math.min(queriesOfEach, queries.size())));
            run(steps, sample::contains, findings);
        }
        return findings.print();
    }

    /** Runs a script's statements and the chosen ones of its queries. */
    private static void run(List<Step> steps, Predicate<Step> chosen, Findings findings) throws SQLException {
        try (Target target = Target.of(Setup.EMBEDDED.inMemory())) {
            new ScriptRunner(target, Rendering.TRUNCATING, findings)
                    .run(steps.stream()
                            .filter(step -> !(step instanceof Step.Select) || chosen.test(step))
                            .map(step -> UNGROUPED.contains(step.place())
                                    ? new Step.Refusal(step.place(), step.sql(), "42803")
                                    : step)
                            .toList());
        }
    }

    private static List<Step> steps(String name) {
        return Script.parse(name, Script.resource("/test/" + name + ".test"), SqlLogicCorpusTest::excludes)
                .steps();
    }

    /**
     * Asterism is held to what the corpus asks of PostgreSQL, and also to the aliases without AS that PostgreSQL once
     * refused.
     */
    private static boolean excludes(String condition) {
        return condition.startsWith("onlyif")
                ? !condition.startsWith("onlyif postgresql")
                : condition.startsWith("skipif postgresql") && !condition.contains("requires AS");
    }
}
