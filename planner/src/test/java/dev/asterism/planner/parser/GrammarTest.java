package dev.asterism.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.planner.statement.Statement;
import dev.asterism.storage.error.AsterismException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrammarTest {
    @Test
    void anUnreservedWordIsAName() {
        assertThat(Keywords.unreserved()).contains("ABORT", "ZONE").allSatisfy(word -> {
            String sql = "SELECT w, w + 1 w, w.w FROM w w WHERE w = 1 GROUP BY w ORDER BY w".replace("w", word);
            assertThat(StatementParser.statement(sql)).isInstanceOf(Statement.Query.class);
            assertThat(StatementParser.statement("CREATE TABLE t (a INT, " + word + " INT)"))
                    .isInstanceOf(Statement.CreateTable.class);
        });
    }

    @Test
    void aReservedWordIsANameOnlyAfterADotOrAs() {
        assertThat(Keywords.reserved()).contains("ALL", "WITH").allSatisfy(word -> {
            assertThatThrownBy(() -> StatementParser.statement("DROP TABLE " + word))
                    .hasMessageStartingWith("syntax error near");
            assertThat(StatementParser.statement("SELECT t." + word + " AS " + word + " FROM t"))
                    .isInstanceOf(Statement.Query.class);
        });
    }

    @Test
    void aTemporaryTableMayPreserveItsRows() {
        assertThat(StatementParser.statement("CREATE TEMP TABLE t (a INT) ON COMMIT PRESERVE ROWS"))
                .isEqualTo(StatementParser.statement("CREATE TEMP TABLE t (a INT)"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1 +                   | the statement ends too soon at line 1, column 11
            SELECT a b c                 | near "c" at line 1, column 12
            SELECT 'it''s                | a string is left open at line 1, column 12
            SELECT '1e \\                | a string is left open at line 1, column 8
            SELECT ""                    | a quoted name is empty or left open at line 1, column 8
            SELECT 1 /* a /* b           | left open at line 1, column 10
            SELECT 12abc                 | a word runs into a number at line 1, column 8
            SELECT (1 UNION SELECT 2)    | INTERSECT or EXCEPT at line 1, column 9
            SELECT a FROM t ORDER BY a,) | near "," at line 1, column 27
            """)
    void anErrorNamesItsPlace(String sql, String ending) {
        assertThatThrownBy(() -> StatementParser.statement(sql))
                .isInstanceOf(AsterismException.class)
                .hasMessageStartingWith("syntax error")
                .hasMessageEndingWith(ending);
    }
}
