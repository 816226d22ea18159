package dev.asterism.compat.jdbc;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.compat.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements of the scripts on definitions, and of the manual's page. */
class DefinitionsFuzzTest {
    private static final Pattern WORD = Pattern.compile("\\w+|\\S");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)```sql\n(.*?)```");

    /** Runs each statement of a script after some damaged copies of it. Those may fail, but only as a user's mistakes do. */
    @ParameterizedTest
    @ValueSource(strings = {"following", "sequences", "sql_functions", "table_definitions"})
    void aDamagedStatementIsNoInternalError(String script) throws SQLException {
        long seed = Long.getLong("definitions.seed", 1);
        Random random = new Random(seed);
        List<String> statements = Script.resource("/sql/" + script + ".slt")
                .lines()
                .filter(line -> line.matches("(CREATE|ALTER|DROP|SELECT|INSERT|UPDATE) .*"))
                .toList();
        List<String> words = words(String.join(" ", statements));
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            for (String statement : statements) {
                for (int copy = 0; copy < Integer.getInteger("definitions.copies", 4); copy++) {
                    run(connection, "BEGIN");
                    attempt(connection, damaged(statement, words, random), seed);
                    run(connection, "ROLLBACK");
                }
                attempt(connection, statement, seed);
            }
        }
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    private static String damaged(String statement, List<String> words, Random random) {
        List<MatchResult> places = WORD.matcher(statement).results().toList();
        MatchResult place = places.get(random.nextInt(places.size()));
        String other = words.get(random.nextInt(words.size()));
        String replacement =
                List.of("", other, other, other + " " + place.group()).get(random.nextInt(4));
        return statement.substring(0, place.start()) + replacement + statement.substring(place.end());
    }

    private static void attempt(Connection connection, String sql, long seed) {
        try {
            run(connection, sql);
        } catch (SQLException failure) {
            assertThat(failure.getSQLState())
                    .as("seed %d: %s: %s", seed, sql, failure.getMessage())
                    .doesNotStartWith("XX");
        }
    }

    @Test
    void theManualsExamplesRun() throws IOException, SQLException {
        List<String> examples = EXAMPLE.matcher(Files.readString(Path.of("../docs/definitions.md")))
                .results()
                .map(example -> example.group(1))
                .toList();
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:")) {
            run(connection, examples.toArray(String[]::new));
            assertThat(rows(connection, "SELECT gross(version), town FROM versions(1), model ORDER BY town"))
                    .containsExactly("2.4|Ayr", "2.4|Cork");
        }
    }
}
