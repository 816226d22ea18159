package dev.asterism.compat.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.oracle.Oracle;
import dev.asterism.compat.oracle.Outcome;
import dev.asterism.compat.oracle.ScratchDatabase;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the scripts on PostgreSQL, whose answers they claim to hold. It must pass every record but those marked {@code
 * skipif postgresql # reason}, and must not pass any of those.
 */
@Tag("postgresql")
@EnabledIfSystemProperty(named = "postgresql.url", matches = ".+")
class PostgresqlScriptTest {
    private static final Pattern MARK = Pattern.compile("skipif postgresql # \\S.*");

    /** The scripts that are about what PostgreSQL lacks, with the reason. */
    private static final Map<String, String> OURS_ALONE = Map.of(
            "declared_stars.slt", "PostgreSQL has no CREATE STAR SCHEMA",
            "function_portable.slt", "it holds the functions that PostgreSQL lacks, or that differ on purpose");

    static List<Script> scripts() throws IOException, URISyntaxException {
        return Script.picked();
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void holdsTheAnswersOfPostgresql(Script script) throws SQLException {
        Findings findings = replay(script);
        if (OURS_ALONE.containsKey(script.name())) {
            assertThat(findings.failed())
                    .as("records that fail because %s", OURS_ALONE.get(script.name()))
                    .isGreaterThan(findings.passed());
        } else {
            findings.assertNoFailure();
        }
    }

    @Test
    void theScriptsListedAsOursExist() throws IOException, URISyntaxException {
        assertThat(Script.all()).extracting(Script::name).containsAll(OURS_ALONE.keySet());
    }

    private static Findings replay(Script script) throws SQLException {
        Set<Step> unmarked =
                Set.copyOf(Script.named(script.name(), MARK.asMatchPredicate()).steps());
        Findings findings = new Findings(script + " on PostgreSQL");
        try (ScratchDatabase database = new ScratchDatabase()) {
            Connection connection = database.connection();
            for (Step step : script.steps()) {
                if (!unmarked.contains(step)) {
                    checkThatItDiffers(step, connection, findings);
                } else if (step instanceof Step.Refusal && markSavepoint(connection)) {
                    // An error would end PostgreSQL's transaction, while Asterism's goes on.
                    run(step, connection, findings);
                    Sql.run(connection, "ROLLBACK TO before_record");
                } else {
                    run(step, connection, findings);
                }
            }
        }
        return findings;
    }

    /** Whatever the marked record does is undone, so that it cannot disturb the later ones. */
    private static void checkThatItDiffers(Step step, Connection connection, Findings findings) throws SQLException {
        boolean inTransaction = markSavepoint(connection);
        if (!inTransaction) {
            Sql.run(connection, "BEGIN");
        }
        Findings trial = new Findings(step.place());
        run(step, connection, trial);
        Sql.run(connection, inTransaction ? "ROLLBACK TO before_record" : "ROLLBACK");
        if (trial.failed() == 0) {
            findings.fail("marked, though PostgreSQL passes it", step.place() + ": " + step.sql());
        }
    }

    /** False outside a transaction. */
    private static boolean markSavepoint(Connection connection) {
        return !Outcome.of(connection, "SAVEPOINT before_record").failed();
    }

    private static void run(Step step, Connection connection, Findings findings) throws SQLException {
        new ScriptRunner(Target.of(connection), Rendering.EXACT, findings)
                .run(List.of(step.withSql(Oracle.POSTGRESQL.inDialect(step.sql()))));
    }
}
