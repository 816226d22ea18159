package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Agreement;
import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.engine.DuckDb;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** Compares Asterism with an oracle on queries that others wrote. */
final class SuiteComparison {
    private SuiteComparison() {}

    /** Loads a suite into Asterism and DuckDB, both in files, and compares them on the queries. */
    static Findings besideDuckDb(Suite suite, double scale, List<Query> queries, Path folder, Map<String, Gap> gaps)
            throws IOException, SQLException {
        suite.generate(scale, folder);
        try (Connection asterism = DriverManager.getConnection("jdbc:asterism:file:" + folder.resolve("asterism"));
                Connection duckDb = DuckDb.inFile(folder.resolve("data.duckdb"), 2)) {
            suite.load(asterism, folder, false);
            suite.load(duckDb, folder, false);
            String name = suite.getClass().getSimpleName() + " at scale factor " + scale;
            return compare(name, queries, asterism, duckDb, gaps);
        }
    }

    /** For queries that have no gap. */
    static Findings compare(String name, List<Query> queries, Connection asterism, Connection oracle) {
        return compare(name, queries, asterism, oracle, Map.of());
    }

    /** A query fails unless it has exactly the gap that is listed under its name, or none. */
    static Findings compare(
            String name, List<Query> queries, Connection asterism, Connection oracle, Map<String, Gap> gaps) {
        Findings findings = new Findings(name);
        for (Query query : queries) {
            Outcome expected = Outcome.of(oracle, query.sql());
            Gap gap = Gap.in(expected).orElse(null);
            if (gap != null) {
                findings.note("with the gap " + gap);
            }
            if (gap != gaps.get(query.name())) {
                findings.fail(
                        "gap not as listed", "%s has %s, listed with %s".formatted(query, gap, gaps.get(query.name())));
            } else if (!expected.failed()) {
                compareRows(query, asterism, oracle, expected.answer(), findings);
            } else if (gap == null) {
                findings.fail("not answered by the oracle", query + ": " + expected);
            } else {
                checkRefusal(query, Outcome.of(asterism, query.sql()), gap, findings);
            }
        }
        return findings.print();
    }

    private static void compareRows(
            Query query, Connection asterism, Connection oracle, Answer expected, Findings findings) {
        try {
            Agreement.difference(query.sql(), asterism, oracle, expected)
                    .ifPresentOrElse(
                            difference -> findings.fail(Findings.WRONG_ANSWER, query + ": " + difference),
                            findings::pass);
        } catch (SQLException e) {
            findings.fail(Findings.kindOf(e), query + ": " + e.getMessage());
        }
    }

    private static void checkRefusal(Query query, Outcome actual, Gap gap, Findings findings) {
        if (actual.sqlState().equals(gap.sqlState())) {
            findings.pass();
        } else {
            findings.fail(
                    "not refused as expected", "%s: expected %s, got %s".formatted(query, gap.sqlState(), actual));
        }
    }

    static void assertAllPassed(Findings findings, int queries) {
        findings.assertNoFailure();
        assertThat(findings.passed()).isEqualTo(queries);
    }
}
