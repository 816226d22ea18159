package dev.asterism.compat.generator;

import dev.asterism.compat.generator.Jury.Verdict;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import java.io.IOException;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Runs generated queries until enough were compared, counting the features that they used. */
final class Campaign {
    private static final int QUERIES_PER_DATASET = 100;
    private static final int SHRUNK_PER_KIND = Integer.getInteger("generator.shrink", 10);

    private final List<Jury.Product> products;
    private final List<Oracle> oracles;
    private final Findings findings;
    private final Map<Feature, Integer> uses = new LinkedHashMap<>();
    private final long seed;

    /** The products take turns, one dataset each. */
    Campaign(List<Jury.Product> products, List<Oracle> oracles, long seed) {
        this.products = products;
        this.oracles = oracles;
        this.seed = seed;
        findings = new Findings("Generated queries, seed " + seed + ", beside " + oracles);
        Feature.all().stream()
                .filter(feature -> oracles.stream().anyMatch(feature::isKnownTo))
                .forEach(feature -> uses.put(feature, 0));
    }

    Findings run(int queries) throws SQLException, IOException {
        Random random = new Random(seed);
        for (int round = 0; compared() < queries; round++) {
            Dataset dataset = Dataset.generate(random);
            Jury.Product product = products.get(round % products.size());
            try (Jury jury = new Jury(dataset, product, oracles)) {
                for (int i = 0; i < QUERIES_PER_DATASET && compared() < queries; i++) {
                    Oracle writtenFor = oracles.get(i % oracles.size());
                    Choices choices = new Choices(random);
                    Case query = Case.write(choices, dataset, writtenFor);
                    Verdict verdict = jury.judge(query);
                    if (!verdict.isFailure()) {
                        count(query, verdict);
                    } else if (findings.failed(verdict.kind()) < SHRUNK_PER_KIND) {
                        Shrinker shrinker = new Shrinker(product, oracles, dataset, query, verdict);
                        String example = "[" + product + "] " + shrinker.shrink(choices.trace(), writtenFor);
                        // A long run shows a failure when it is found.
                        System.out.println(example);
                        findings.fail(verdict.kind(), example);
                    } else {
                        findings.failAgain(verdict.kind());
                    }
                }
            }
        }
        return findings;
    }

    /** For each feature that an oracle knows, the number of queries that used it and passed. */
    Map<Feature, Integer> uses() {
        return uses;
    }

    private int compared() {
        return findings.passed() + findings.failed();
    }

    private void count(Case query, Verdict verdict) {
        if (verdict.agreeing() == null) {
            findings.note("not counted, since no oracle answered; the product "
                    + (verdict.product().failed() ? "gave " + verdict.kind() : "did"));
            return;
        }
        findings.pass();
        findings.note("confirmed by " + verdict.agreeing()
                + (verdict.dissent().isEmpty()
                        ? ""
                        : " against " + verdict.dissent().keySet()));
        if (!verdict.product().failed() && verdict.product().answer().rows().isEmpty()) {
            findings.note("have no rows");
        }
        query.features().forEach(feature -> uses.merge(feature, 1, Integer::sum));
    }
}
