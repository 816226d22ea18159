package dev.asterism.compat.star;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.answer.Answer;
import dev.asterism.benchmarks.suite.Query;
import dev.asterism.benchmarks.suite.Tpch;
import dev.asterism.compat.jdbc.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** TPC-H as one star, with a single nation and a single region: queries without joins against their standard form. */
class TpchStarTest {
    private static final Pattern SCAN = Pattern.compile("ScanExec (\\w+)");

    private static Connection connection;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException, SQLException {
        Tpch suite = new Tpch();
        suite.generate(0.01, folder);
        connection = DriverManager.getConnection("jdbc:asterism:mem:");
        suite.load(connection, folder, false);
        Sql.run(connection, resource("declare").split(";\n"));
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"q1", "q3", "q5", "q7", "q8", "q9", "q10", "q12", "q14", "q19"})
    void answersAsTheStandardFormDoes(String name) throws IOException, SQLException {
        Query standard = new Tpch()
                .queries().stream()
                        .filter(query -> query.name().equals(name))
                        .findFirst()
                        .orElseThrow();
        Answer expected = Answer.of(connection, standard.sql());
        assertThat(expected.rows())
                .isNotEmpty()
                .allSatisfy(row -> assertThat(row).doesNotContainNull());
        for (String rewrite : List.of("off", "on")) {
            Sql.run(connection, "SET star_rewrite = " + rewrite);
            assertThat(Answer.of(connection, resource(name)).differenceInOrder(expected))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "q1, lineitem",
        "q3, customer lineitem orders",
        "q12, lineitem orders",
        "q14, lineitem part",
        "q19, lineitem part"
    })
    void readsOnlyTheTablesThatItNeeds(String name, String tables) throws IOException, SQLException {
        String plan = String.join("\n", Sql.rows(connection, "EXPLAIN " + resource(name)));
        assertThat(SCAN.matcher(plan)
                        .results()
                        .map(scan -> scan.group(1))
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .as(plan)
                .isEqualTo(tables);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = TpchStarTest.class.getResourceAsStream("/tpch-star/" + name + ".sql")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
