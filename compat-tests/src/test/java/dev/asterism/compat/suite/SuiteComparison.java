package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Agreement;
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

/** Compares Asterism with an oracle on queries that others wrote. */
final class SuiteComparison {
    private SuiteComparison() {}

    /** Loads a suite into Asterism and DuckDB, both in files, and compares all of its queries. */
    static Findings besideDuckDb(Suite suite, double scale, Path folder) throws IOException, SQLException {
        suite.generate(scale, folder);
        try (Connection asterism = DriverManager.getConnection("jdbc:asterism:file:" + folder.resolve("asterism"));
                Connection duckDb = DuckDb.inFile(folder.resolve("data.duckdb"), 2)) {
            suite.load(asterism, folder, false);
            suite.load(duckDb, folder, false);
            String name = suite.getClass().getSimpleName() + " at scale factor " + scale;
            return compare(name, suite.queries(), asterism, duckDb);
        }
    }

    static Findings compare(String name, List<Query> queries, Connection asterism, Connection oracle) {
        Findings findings = new Findings(name);
        for (Query query : queries) {
            Outcome expected = Outcome.of(oracle, query.sql());
            if (dividesByZero(expected) && dividesByZero(Outcome.of(asterism, query.sql()))) {
                findings.note("divide by zero on both engines");
                findings.pass();
                continue;
            }
            if (expected.failed()) {
                findings.note("not answered by the oracle: " + Findings.kindOf(expected.error()));
                continue;
            }
            if (expected.answer().rows().isEmpty()) {
                findings.note("have no rows at this scale");
            }
            try {
                Agreement.difference(query.sql(), asterism, oracle, expected.answer())
                        .ifPresentOrElse(
                                difference -> findings.fail(Findings.WRONG_ANSWER, query + ": " + difference),
                                findings::pass);
            } catch (SQLException e) {
                findings.fail(Findings.kindOf(e), query + ": " + e.getMessage());
            }
        }
        return findings.print();
    }

    /** DuckDB gives no SQLSTATE. */
    private static boolean dividesByZero(Outcome outcome) {
        return outcome.sqlState().equals("22012")
                || (outcome.failed() && outcome.toString().contains("Division by zero"));
    }

    /** No query may be left out because the oracle could not answer it. */
    static void assertAllPassed(Findings findings, int queries) {
        findings.assertNoFailure();
        assertThat(findings.passed()).isEqualTo(queries);
    }
}
