package dev.asterism.compat.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.setup.Target;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Shows that the runner can fail. In the scripts here, a slash ends a line. */
class ScriptRunnerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            query I rowsort/VALUES (9), (10)/----/10/9                                          | true
            query I nosort/VALUES (9), (10)/----/10/9                                           | false
            query I nosort/VALUES (1)/----/1 values hashing to b026324c6904b2a9cb4b88d6d61c81d1 | true
            query I nosort/VALUES (2)/----/1 values hashing to b026324c6904b2a9cb4b88d6d61c81d1 | false
            query I nosort/VALUES (1.5)/----/1                                                  | false
            query R nosort/VALUES (1.5)/----/1.500                                              | true
            query I nosort/VALUES (1)/----                                                      | false
            query II nosort/VALUES (1), (2)/----/1/2                                            | false
            statement error 22/SELECT CAST(100000 AS SMALLINT) FROM nowhere                     | false
            statement error/SELECT 1                                                            | false
            statement ok/SELEC 1                                                                | false
            """)
    void judges(String script, boolean passes) throws SQLException {
        Findings findings = new Findings("test");
        try (Target target = Target.of(Oracle.H2.open())) {
            new ScriptRunner(target, Rendering.EXACT, findings)
                    .run(Script.parse("test", script.replace('/', '\n'), condition -> false)
                            .steps());
        }
        assertThat(findings.failed()).isEqualTo(passes ? 0 : 1);
    }
}
