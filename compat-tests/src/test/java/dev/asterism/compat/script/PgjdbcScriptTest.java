package dev.asterism.compat.script;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.jdbc.LocalServer;
import dev.asterism.compat.jdbc.Sql;
import dev.asterism.compat.oracle.Findings;
import dev.asterism.compat.setup.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** Replays the scripts through PostgreSQL's JDBC driver, against our server. A record that is listed as different must fail. */
@Tag("clients")
@EnabledIfSystemProperty(named = "clients.folder", matches = ".+")
class PgjdbcScriptTest {
    private static final String FOLDED = "names without quotes are folded to lower case";
    private static final String ESCAPES = "the driver rewrites JDBC's escapes by itself";

    /** The record of a script that holds some text. */
    private record Difference(String script, String text, String reason) {}

    private static final List<Difference> DIFFERENCES = List.of(
            new Difference("catalog.slt", "WHERE remarks IS NOT NULL ORDER BY remarks", FOLDED),
            new Difference(
                    "catalog.slt", "constraint_type FROM information_schema.table_constraints ORDER BY 1", FOLDED),
            new Difference("catalog.slt", "SELECT r.unique_constraint_name", FOLDED),
            new Difference("catalog.slt", "WHERE table_schema = 'Sales' ORDER BY table_name, ordinal_position", FOLDED),
            new Difference("function_portable.slt", "{fn LOCATE('a', 'banana', 3)}", ESCAPES),
            new Difference("function_portable.slt", "{fn MONTHNAME(", ESCAPES),
            new Difference("function_portable.slt", "{fn TIMESTAMPADD(SQL_TSI_MONTH", ESCAPES),
            new Difference("function_portable.slt", "{fn TIMESTAMPDIFF(SQL_TSI_MONTH", ESCAPES),
            new Difference("function_session.slt", "version() LIKE", "the version begins with PostgreSQL's"));

    static List<Script> scripts() throws IOException, URISyntaxException {
        return Script.picked();
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void passes(Script script) throws SQLException, IOException {
        Findings findings = new Findings(script + " through pgjdbc");
        List<Difference> unmet = new ArrayList<>(DIFFERENCES);
        unmet.removeIf(difference -> !difference.script().equals(script.name()));
        try (LocalServer local = LocalServer.start();
                Connection connection = DriverManager.getConnection(
                        local.server().postgresqlUrl() + "?user=asterism&logServerErrorDetail=false")) {
            Sql.run(connection, "SET TIME ZONE 'UTC'");
            for (Step step : script.steps()) {
                boolean differs = unmet.removeIf(difference -> step.sql().contains(difference.text()));
                Findings trial = differs ? new Findings(step.place()) : findings;
                run(step, connection, trial);
                if (differs && trial.failed() == 0) {
                    findings.fail("listed, though it passes", step.place());
                }
            }
        }
        findings.assertNoFailure();
        assertThat(unmet).as("differences that match no record").isEmpty();
    }

    /** On this protocol an error fails the transaction, while the scripts expect it to go on. */
    private static void run(Step step, Connection connection, Findings findings) throws SQLException {
        BaseConnection driver = connection.unwrap(BaseConnection.class);
        if (step instanceof Step.Refusal && driver.getTransactionState() == TransactionState.OPEN) {
            Sql.run(connection, "SAVEPOINT before_record");
        }
        new ScriptRunner(Target.of(connection), Rendering.EXACT, findings).run(List.of(step));
        if (step instanceof Step.Refusal && driver.getTransactionState() == TransactionState.FAILED) {
            Sql.run(connection, "ROLLBACK TO before_record");
        }
    }
}
