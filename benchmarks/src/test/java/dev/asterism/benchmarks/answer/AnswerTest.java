package dev.asterism.benchmarks.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.benchmarks.engine.DuckDb;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every differential suite rests on these comparisons, so they are shown to notice what they should. */
class AnswerTest {
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = DuckDb.inMemory();
    }

    @AfterAll
    static void disconnect() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1.50                 | 1.5                  | true
            1                    | 1e0                  | true
            0.333333             | 1e0 / 3              | true
            0.666667             | 0.6666666667         | true
            0.1e0 + 0.2e0        | 0.3e0                | true
            0.33                 | 1e0 / 3              | false
            0.333333             | 0.333334             | false
            0.333331             | 0.3333333333         | false
            9000000000000000001  | 9000000000000000002  | false
            1.000001e0           | 1e0                  | false
            'NaN'::DOUBLE        | 1e0                  | false
            0                    | NULL                 | false
            'NULL'               | NULL                 | false
            '1'                  | 1                    | false
            'a '                 | 'a'                  | false
            DATE '2024-01-01'    | '2024-01-01'         | false
            """)
    void comparesValues(String left, String right, boolean agree) throws SQLException {
        assertThat(answer("SELECT " + left)
                        .differenceInOrder(answer("SELECT " + right))
                        .isEmpty())
                .isEqualTo(agree);
    }

    @Test
    void bagsIgnoreOrderAndCountDuplicates() throws SQLException {
        Answer rows = answer("VALUES (1), (1), (2)");
        assertThat(rows.differenceInAnyOrder(answer("VALUES (2), (1), (1)"))).isEmpty();
        assertThat(rows.differenceInOrder(answer("VALUES (2), (1), (1)"))).isPresent();
        assertThat(rows.differenceInAnyOrder(answer("VALUES (1), (2), (2)"))).isPresent();
        assertThat(rows.differenceInAnyOrder(answer("VALUES (1), (2)"))).isPresent();
    }

    private static Answer answer(String sql) throws SQLException {
        return Answer.of(connection, sql);
    }
}
