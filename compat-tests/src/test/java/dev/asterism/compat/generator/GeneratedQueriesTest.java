package dev.asterism.compat.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.setup.Setup;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code -Dgenerator.seed} and {@code -Dgenerator.queries} give other runs than the usual ones. */
class GeneratedQueriesTest {
    private static final long SEED = Long.getLong("generator.seed", 1);

    private record Asterism(Setup setup, Path folder) implements Jury.Product {
        @Override
        public Target open() throws SQLException, IOException {
            return setup.open(folder);
        }

        @Override
        public String toString() {
            return setup.name();
        }
    }

    /** H2 with NULLs sorted low. */
    private record FaultyH2() implements Jury.Product {
        @Override
        public Target open() throws SQLException {
            Connection connection = Oracle.H2.open();
            assertThat(Outcome.of(connection, "SET DEFAULT_NULL_ORDERING LOW").failed())
                    .isFalse();
            return Target.of(connection);
        }

        @Override
        public List<String> statementsOf(Dataset dataset) {
            return dataset.statementsFor(Oracle.H2);
        }
    }

    @TempDir
    Path folder;

    @Test
    @Tag("postgresql")
    void shortRun() throws SQLException, IOException {
        campaign().run(Integer.getInteger("generator.queries", 1_000)).print().assertNoFailure();
    }

    @Test
    @Tag("long")
    void hundredThousandQueriesUseEveryFeature() throws SQLException, IOException {
        Campaign campaign = campaign();
        Findings findings = campaign.run(100_000).print();
        campaign.uses().forEach((feature, count) -> System.out.printf("%8d  %s%n", count, feature));
        findings.assertNoFailure();
        assertThat(campaign.uses())
                .allSatisfy(
                        (feature, count) -> assertThat(count).as("%s", feature).isPositive());
    }

    @Test
    void everyFeatureIsGenerated() {
        Random random = new Random(SEED);
        List<Oracle> oracles = List.of(Oracle.values());
        Set<Feature> unused = new HashSet<>(Feature.all());
        for (int i = 0; i < 50_000 && !unused.isEmpty(); i++) {
            Oracle oracle = oracles.get(i % oracles.size());
            unused.removeAll(Case.write(new Choices(random), Dataset.generate(random), oracle)
                    .features());
        }
        assertThat(unused).isEmpty();
    }

    @Test
    void findsAndShrinksAPlantedFault() throws SQLException, IOException {
        Findings findings = new Campaign(List.of(new FaultyH2()), List.of(Oracle.H2), 1).run(50);

        assertThat(findings.examples(Findings.WRONG_ANSWER))
                .isNotEmpty()
                .allSatisfy(example -> assertThat(example).contains("ORDER BY").hasSizeLessThan(800));
    }

    /** The product is H2, whose SIGNAL fails with the SQLSTATE that it is given. */
    @Test
    void anInternalErrorFailsThoughNoOracleAnswers() throws SQLException, IOException {
        Jury.Product product = () -> Target.of(Oracle.H2.open());
        try (Jury jury = new Jury(Dataset.generate(new Random(1)), product, List.of(Oracle.H2))) {
            Case internal = new Case("SELECT SIGNAL('XX000', 'a bug')", false, false, Set.of());
            Case refused = new Case("SELECT SIGNAL('0A000', 'not supported')", false, false, Set.of());

            assertThat(jury.judge(internal).isFailure()).isTrue();
            assertThat(jury.judge(refused).isFailure()).isFalse();
        }
    }

    private Campaign campaign() {
        List<Jury.Product> products = Stream.of(
                        Setup.EMBEDDED, Setup.TINY, Setup.TINY_PARALLEL, Setup.RULES_OFF, Setup.SPILLING_TINY)
                .<Jury.Product>map(setup -> new Asterism(setup, folder))
                .toList();
        return new Campaign(products, Oracle.available(), SEED);
    }
}
