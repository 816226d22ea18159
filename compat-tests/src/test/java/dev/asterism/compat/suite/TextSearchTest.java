package dev.asterism.compat.suite;

import static dev.asterism.compat.jdbc.Sql.rows;
import static dev.asterism.compat.jdbc.Sql.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Searches that look through a whole block's bytes at once, beside what the JDK makes of each value. */
class TextSearchTest {
    /** Among them are letters whose other case is ASCII, or has another length in bytes. */
    private static final String[] PIECES = {
        "a", "b", "ab", "A", "zZ", "k", "K", "i", "s", "@", "`", "/", "é", "É", "ж", "Ж", "–", "😀", "\u212A", "İ", "ı",
        "ſ", "Ⱥ"
    };

    private static final int ROWS = 600;

    private final Random random = new Random(23);
    private final List<@Nullable String> texts = new ArrayList<>();

    /** The first pieces are ASCII, and the last make a change of case go through strings. */
    @ParameterizedTest
    @ValueSource(ints = {12, 18, 23})
    void agreesWithTheJdk(int pieces) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:asterism:mem:?batch_rows=512")) {
            fill(connection, pieces);
            assertSame(connection, "lower(v)", text -> mapped(text, Character::toLowerCase));
            assertSame(connection, "upper(v)", text -> mapped(text, Character::toUpperCase));
            assertSame(connection, "length(v)", text -> text.codePointCount(0, text.length()));
            assertSame(
                    connection,
                    "left(v, 19)",
                    text -> text.substring(
                            0, text.offsetByCodePoints(0, Math.min(19, text.codePointCount(0, text.length())))));
            for (int i = 0; i < 20; i++) {
                String part = i % 10 == 0 ? Objects.requireNonNullElse(texts.get(i), "") : text(pieces, 1 + i % 3);
                assertSearches(connection, part);
                assertPatterns(connection, part, text(pieces, i % 2), pieces);
            }
        }
    }

    private void assertSearches(Connection connection, String part) throws SQLException {
        Function<String, Object> position =
                text -> text.contains(part) ? text.codePointCount(0, text.indexOf(part)) + 1 : 0;
        assertSame(connection, "strpos(v, '" + part + "')", position);
        assertSame(connection, "position('" + part + "' IN v)", position);
        assertSame(connection, "contains(v, '" + part + "')", text -> text.contains(part));
        assertSame(connection, "v NOT LIKE '%" + part + "%'", text -> !text.contains(part));
        assertSame(connection, "v ~ '" + part + "'", text -> text.contains(part));
    }

    private void assertPatterns(Connection connection, String first, String second, int pieces) throws SQLException {
        String like = List.of("%s%%", "%%%s", "%%%s%%")
                .get(random.nextInt(3))
                .formatted(first + (random.nextBoolean() ? "_" : "%") + second);
        String regex = like.replace("_", ".").replace("%", ".*");
        Pattern exact = Pattern.compile(regex);
        Pattern lower = Pattern.compile(mapped(regex, Character::toLowerCase));
        assertSame(
                connection, "v LIKE '" + like + "'", text -> exact.matcher(text).matches());
        assertSame(
                connection,
                "v SIMILAR TO '" + like + "'",
                text -> exact.matcher(text).matches());
        assertSame(
                connection,
                "v ILIKE '" + like + "'",
                text -> lower.matcher(mapped(text, Character::toLowerCase)).matches());

        // A class of one character is no literal, so nothing is looked for before the match.
        String literal = first + text(pieces, 1);
        String classes = literal.replaceAll("(.)", "[$1]");
        assertThat(rows(connection, "SELECT v ~* '" + literal + "' FROM t"))
                .as(literal)
                .isEqualTo(rows(connection, "SELECT v ~* '" + classes + "' FROM t"));
    }

    private void assertSame(Connection connection, String expression, Function<String, Object> expected)
            throws SQLException {
        assertThat(rows(connection, "SELECT coalesce(CAST(" + expression + " AS VARCHAR), 'none') FROM t"))
                .as(expression)
                .isEqualTo(texts.stream()
                        .map(text ->
                                text == null ? "none" : expected.apply(text).toString())
                        .toList());
    }

    private void fill(Connection connection, int pieces) throws SQLException {
        run(connection, "CREATE TABLE t (v VARCHAR)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)")) {
            for (int row = 0; row < ROWS; row++) {
                texts.add(random.nextInt(10) == 0 ? null : text(pieces, random.nextInt(40)));
                insert.setString(1, texts.get(row));
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private String text(int pieces, int count) {
        return Stream.generate(() -> PIECES[random.nextInt(pieces)])
                .limit(count)
                .collect(Collectors.joining());
    }

    private static String mapped(String text, IntUnaryOperator mapping) {
        int[] characters = text.codePoints().map(mapping).toArray();
        return new String(characters, 0, characters.length);
    }
}
