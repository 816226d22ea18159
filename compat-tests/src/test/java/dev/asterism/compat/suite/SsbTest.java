package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Ssb;
import dev.asterism.benchmarks.suite.Suite;
import dev.asterism.benchmarks.suite.SuiteTable;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.setup.Setup;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SsbTest {
    private final Suite ssb = new Ssb();

    @TempDir
    Path folder;

    @ParameterizedTest(name = "keys declared: {0}")
    @ValueSource(booleans = {false, true})
    void givesTheAnswersOfH2ThroughAStarJoin(boolean keys) throws IOException, SQLException {
        ssb.generate(0.01, folder);
        try (Connection asterism = Setup.EMBEDDED.inMemory();
                Connection h2 = Oracle.H2.open()) {
            ssb.load(asterism, folder, keys);
            loadH2(h2);
            List<Query> queries = WiderFilters.apply("3.4 | = 'Dec1997' | LIKE '%1997'", ssb.queries());
            SuiteComparison.assertAllPassed(SuiteComparison.compare("SSB beside H2", queries, asterism, h2), 13);
            for (Query query : ssb.queries()) {
                assertThat(Answer.of(asterism, "EXPLAIN " + query.sql()).toString())
                        .as(query.name())
                        .contains("StarJoinExec")
                        .doesNotContain("HashJoinExec");
            }
        }
    }

    @Test
    @Tag("long")
    void givesTheAnswersOfDuckDbAtScaleFactorOne() throws IOException, SQLException {
        SuiteComparison.assertAllPassed(SuiteComparison.besideDuckDb(ssb, 1, ssb.queries(), folder, Map.of()), 13);
    }

    /** H2 needs the dimensions' keys to join in good time; the fact table's would only slow the load. */
    private void loadH2(Connection h2) throws SQLException {
        try (Statement statement = h2.createStatement()) {
            for (SuiteTable table : ssb.tables()) {
                statement.execute("%s AS SELECT * FROM CSVREAD('%s', NULL, 'fieldSeparator=|')"
                        .formatted(
                                table.createStatement(!table.name().equals("lineorder")),
                                table.file(folder).toString().replace("'", "''")));
            }
            statement.execute("ANALYZE");
        }
    }
}
