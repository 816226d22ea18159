package dev.asterism.compat.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.suite.Query;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.setup.Setup;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that the comparison can fail. */
class SuiteComparisonTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 1                            |                 | true
            SELECT 1                            | EMPTY           | false
            SELECT version()                    |                 | false
            SELECT 1 WHERE FALSE                |                 | false
            SELECT 1 WHERE FALSE                | EMPTY           | true
            SELECT count(*), max(1) WHERE FALSE |                 | false
            SELECT * FROM nowhere               |                 | false
            SELECT * FROM nowhere               | MISSING_TABLE   | true
            SELECT 1 / 0                        |                 | false
            SELECT 1 / 0                        | DIVIDES_BY_ZERO | true
            SELEC 1                             |                 | false
            """)
    void judges(String sql, @Nullable Gap listed, boolean passes) throws SQLException {
        try (Connection asterism = Setup.EMBEDDED.inMemory();
                Connection duckDb = Oracle.DUCKDB.open()) {
            Map<String, Gap> gaps = listed == null ? Map.of() : Map.of("q", listed);
            Findings findings = SuiteComparison.compare(sql, List.of(new Query("q", sql)), asterism, duckDb, gaps);

            assertThat(findings.failed()).isEqualTo(passes ? 0 : 1);
        }
    }
}
