package dev.asterism.compat.star;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Random stars give the same answers with the star rule on, with it off, and on H2. */
class GeneratedStarsTest {
    private static final long FIRST_SEED = Long.getLong("generator.seed", 1);
    private static final int QUERIES_PER_STAR = 100;
    private static final List<String> FEATURES = List.of(
            "dense keys",
            "negative keys",
            "sparse keys",
            "text keys",
            "composite keys",
            "duplicate keys",
            "NULL key",
            "dangling key",
            "empty dimension",
            "enforced foreign key",
            "role-playing",
            "snowflake",
            "inner join",
            "left join",
            "semi join",
            "anti join",
            "comma joins",
            "view",
            "derived table",
            "WITH",
            "filter that spans arms",
            "key beside what it determines",
            "no aggregate",
            "DML between runs",
            "answer with rows",
            "StarJoinExec");

    private final Map<String, Integer> uses = new TreeMap<>();
    private final Findings findings = new Findings("generated stars");

    @Test
    void shortRun() throws SQLException {
        run(Integer.getInteger("generator.queries", 2_000));
    }

    @Test
    @Tag("long")
    void fiftyThousandQueries() throws SQLException {
        run(50_000);
    }

    private void run(int queries) throws SQLException {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + queries / QUERIES_PER_STAR; seed++) {
            runStar(seed);
        }
        System.out.println(uses);
        findings.print().assertNoFailure();
        assertThat(uses).containsOnlyKeys(FEATURES);
    }

    private void runStar(long seed) throws SQLException {
        Random random = new Random(seed * 0x9E37_79B9L);
        String url =
                "jdbc:asterism:mem:stars" + seed + (seed % 2 == 0 ? "?" : "?block_rows=4&extent_rows=16&batch_rows=3&");
        try (Connection on = DriverManager.getConnection(url + "star_rewrite=on");
                Connection off = DriverManager.getConnection(url + "star_rewrite=off");
                Connection h2 = Oracle.H2.open()) {
            Snowflake star = new Snowflake(random, this::use);
            Sql.run(on, star.setUp().toArray(String[]::new));
            Sql.run(h2, star.setUp().toArray(String[]::new));
            for (int i = 0; i < QUERIES_PER_STAR; i++) {
                boolean prepared = random.nextInt(10) == 0;
                String sql = StarQuery.write(star, random, prepared, this::use);
                if (i % 10 == 0
                        && !prepared
                        && Sql.rows(on, "EXPLAIN " + sql).toString().contains("StarJoinExec")) {
                    use("StarJoinExec");
                }
                Optional<String> difference = compare(sql, prepared ? 3 : 0, star, random, on, off, h2);
                if (difference.isEmpty()) {
                    findings.pass();
                } else {
                    findings.fail(Findings.WRONG_ANSWER, "seed %d: %s: %s".formatted(seed, sql, difference.get()));
                    // The two databases may now hold different rows.
                    return;
                }
            }
        }
    }

    /** Runs a query, then again after each of some changes of the data. */
    private Optional<String> compare(
            String sql, int changes, Snowflake star, Random random, Connection on, Connection off, Connection h2) {
        try (PreparedStatement withRule = on.prepareStatement(sql);
                PreparedStatement withoutRule = off.prepareStatement(sql);
                PreparedStatement oracle = h2.prepareStatement(sql)) {
            for (int run = 0; run <= changes; run++) {
                if (run > 0) {
                    use("DML between runs");
                    String change = star.change();
                    Outcome ours = Outcome.of(on, change);
                    if (Outcome.of(h2, change).failed() ? !ours.sqlState().startsWith("23") : ours.failed()) {
                        return Optional.of(change + " gave " + ours);
                    }
                }
                int value = changes == 0 ? -1 : 2 + random.nextInt(9);
                Answer expected = answer(oracle, value);
                Answer ruleOn = answer(withRule, value);
                Answer ruleOff = answer(withoutRule, value);
                if (!expected.rows().isEmpty()) {
                    use("answer with rows");
                }
                Optional<String> difference = ruleOn.differenceInAnyOrder(expected)
                        .map(text -> "rule on: " + text)
                        .or(() -> ruleOff.differenceInAnyOrder(expected).map(text -> "rule off: " + text));
                if (difference.isPresent()) {
                    return difference;
                }
            }
            return Optional.empty();
        } catch (SQLException e) {
            return Optional.of(e.toString());
        }
    }

    private static Answer answer(PreparedStatement statement, int parameter) throws SQLException {
        if (parameter >= 0) {
            statement.setInt(1, parameter);
        }
        try (ResultSet rows = statement.executeQuery()) {
            return Answer.read(rows);
        }
    }

    private void use(String feature) {
        uses.merge(feature, 1, Integer::sum);
    }
}
