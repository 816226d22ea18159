package dev.asterism.server.shell;

import static dev.asterism.planner.parser.Keywords.reserved;
import static dev.asterism.planner.parser.Keywords.unreserved;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Modules that cannot see the grammar keep lists of its keywords. This holds them to it. */
class KeywordListsTest {
    private static final String URL = "jdbc:asterism:mem:keywords";

    /** The shell also offers these, which the grammar reads as plain names. */
    private static final List<String> TYPES = words("""
            BIGINT BOOLEAN CHAR DATE DECIMAL DOUBLE INT INTEGER REAL SMALLINT TEXT TINYINT UUID VARBINARY VARCHAR""");

    /** Our reserved words that SQL:2003 has too. JDBC's list leaves them out. */
    private static final List<String> STANDARD = words("""
            ALL AND ANY ARRAY AS ASC ASYMMETRIC BETWEEN BOTH CASE CAST CHECK COLLATE COLUMN CONSTRAINT CREATE CROSS
            CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE DESC DISTINCT ELSE END EXCEPT
            FALSE FETCH FOR FOREIGN FROM FULL GROUP HAVING IN INITIALLY INNER INTERSECT INTO IS JOIN LATERAL LEADING
            LEFT LIKE LOCALTIME LOCALTIMESTAMP NATURAL NOT NULL ON ONLY OR ORDER OUTER OVERLAPS PLACING PRIMARY
            REFERENCES RIGHT SELECT SESSION_USER SIMILAR SOME SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE UNION
            UNIQUE USING VALUES WHEN WHERE WINDOW WITH""");

    @Test
    void theShellKnowsTheReservedWordsAndInventsNone() {
        assertThat(Keywords.all().filter(Keywords::isReserved)).containsExactlyInAnyOrderElementsOf(reserved());
        assertThat(Keywords.all().filter(word -> !TYPES.contains(word))).isSubsetOf(keywords());
    }

    @Test
    void theConsoleKnowsTheReservedWordsAndInventsNone() throws IOException {
        assertThat(consoleKeywords()).containsAll(reserved()).isSubsetOf(keywords());
    }

    @Test
    void aKeywordThatTheConsoleLeavesUnquotedNamesItsColumn() throws IOException, SQLException {
        List<String> quoted = consoleKeywords();
        try (Connection connection = DriverManager.getConnection(URL);
                Statement statement = connection.createStatement()) {
            for (String word :
                    keywords().stream().filter(each -> !quoted.contains(each)).toList()) {
                try (ResultSet rows = statement.executeQuery(
                        "SELECT %1$s, 1 FROM (SELECT 7 AS \"%1$s\") t WHERE %1$s IN ('7') GROUP BY ROLLUP (%1$s) ORDER BY 1"
                                .formatted(word))) {
                    assertThat(rows.next()).as(word).isTrue();
                    assertThat(rows.getString(1)).as(word).isEqualTo("7");
                }
            }
        }
    }

    private List<String> consoleKeywords() throws IOException {
        try (InputStream script = getClass().getResourceAsStream("/dev/asterism/server/console/sql.js")) {
            Matcher list = Pattern.compile("KEYWORDS = new Set\\(`([^`]*)`")
                    .matcher(new String(script.readAllBytes(), StandardCharsets.UTF_8));
            assertThat(list.find()).isTrue();
            return words(list.group(1).toUpperCase(Locale.ROOT));
        }
    }

    @Test
    void quoteIdentQuotesEveryReservedWord() throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL);
                PreparedStatement quote = connection.prepareStatement("SELECT quote_ident(?)")) {
            for (String word : reserved()) {
                String name = word.toLowerCase(Locale.ROOT);
                quote.setString(1, name);
                try (ResultSet rows = quote.executeQuery()) {
                    assertThat(rows.next()).isTrue();
                    assertThat(rows.getString(1)).isEqualTo('"' + name + '"');
                }
            }
        }
    }

    @Test
    void theDriverReportsTheReservedWordsThatTheStandardLacks() throws SQLException {
        try (Connection connection = DriverManager.getConnection(URL)) {
            assertThat(connection.getMetaData().getSQLKeywords().split(","))
                    .containsAll(reserved().stream()
                            .filter(word -> !STANDARD.contains(word))
                            .toList())
                    .isSubsetOf(keywords());
        }
    }

    private static List<String> keywords() {
        return Stream.concat(reserved().stream(), unreserved().stream()).toList();
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }
}
