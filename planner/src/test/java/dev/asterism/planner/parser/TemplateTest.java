package dev.asterism.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.planner.statement.Statement;
import dev.asterism.planner.statement.Syntax;
import dev.asterism.planner.syntax.QueryTree;
import dev.asterism.planner.syntax.Trees;
import dev.asterism.storage.error.AsterismException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A text that fits a template must be one that the parser would have read alike. */
class TemplateTest {
    private static final List<String> GAPS = List.of(
            " ", " ", "  ", "\n", "\r\n\t", "/* 'a' 1 */", " -- it's 2\n", "--\n", "/*/* \" */*/", " /*+ INDEX */");

    private static final List<String> NUMBERS = split(
            "1 1 2 2 3 4 007 2147483647 2147483648 2147483649 9223372036854775808 1.5 2.5 1.50 .5 5. 1e3 2E3 1e-1 1e9999999"
                    + " 1234567890123456789.5 0 0.0");

    private static final List<String> STRINGS = List.of(
            "'a'",
            "'a'",
            "'b'",
            "'c'",
            "''",
            "'it''s'",
            "'\\'",
            "'\\n'",
            "'1'",
            "'1.5'",
            "'--'",
            "'/*'",
            "'\"'",
            "'😀'",
            "'x\ny'",
            "'2024-01-31'",
            "'41'");

    /** A space is a gap, {@code 0} a number and {@code '} a string. */
    private static final List<String> CONDITIONS = List.of(
            "a = 0",
            "a=0",
            "a = -0",
            "a = - 0",
            "a = +0",
            "a = -(0)",
            "a = (0)",
            "0 < a",
            "a = b -0",
            "a + 0 = 0",
            "a BETWEEN 0 AND 0",
            "a IN (0, 0,0)",
            "a NOT IN (', ')",
            "a = '",
            "a = N'",
            "a = E'",
            "a = U&'",
            "a = X'",
            "a = _utf8'",
            "a = ' '",
            "a = ' N'",
            "a = $$x$$",
            "a = DATE '",
            "a = date'",
            "a = {d '}",
            "a = { ts '}",
            "a = '::int",
            "a = CAST(' AS varchar(0))",
            "a = INTERVAL '",
            "a = INTERVAL ' DAY",
            "a = INTERVAL 0 DAY",
            "a LIKE '",
            "a = ?",
            "a = $1",
            "\"a--b\" = 0",
            "a # -0 = 0",
            "a #- ' = '",
            "a = 0AND b",
            "a IN (SELECT 0 FROM u WHERE b = 0)",
            "CASE WHEN a = 0 THEN ' END = '",
            "a = {fn 0}");

    private static final List<String> STATEMENTS = List.of(
            " SELECT a FROM t WHERE %s ",
            "SELECT 0 FROM t JOIN u ON %s LIMIT 0;",
            "UPDATE t SET a = 0 WHERE %s",
            "INSERT INTO t SELECT a FROM u WHERE %s RETURNING a",
            "WITH d AS (DELETE FROM t WHERE %s RETURNING a) SELECT * FROM d");

    /** What may run together into other tokens. */
    private static final List<String> SCRAPS = split("0 0 ' ' - # . : { d e E N _a $ $1 / * \" \\ + > a U& ts");

    private final Random random = new Random(23);

    private static List<String> split(String words) {
        return List.of(words.split(" "));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Two spellings of a pattern, which differ in some of its places. */
    private List<String> spellTwice(String pattern) {
        StringBuilder first = new StringBuilder();
        StringBuilder second = new StringBuilder();
        for (int at = 0; at < pattern.length(); at++) {
            char each = pattern.charAt(at);
            List<String> choices = switch (each) {
                case ' ' -> random.nextInt(8) == 0 ? GAPS : List.of(" ");
                case '0' -> NUMBERS;
                case '\'' -> STRINGS;
                default -> List.of(String.valueOf(each));
            };
            String choice = pick(choices);
            first.append(choice);
            second.append(random.nextBoolean() ? choice : pick(choices));
        }
        return List.of(first.toString(), second.toString());
    }

    private static @Nullable Statement parsed(String sql) {
        try {
            return StatementParser.statement(sql);
        } catch (AsterismException refused) {
            return null;
        }
    }

    private static @Nullable Statement fitted(String first, String second) {
        Statement parsed = parsed(first);
        Skeleton known = new Skeleton(first);
        Skeleton other = new Skeleton(second);
        return parsed != null && known.key().equals(other.key()) ? new Template(known, parsed).fit(other) : null;
    }

    /** Each token as the lexer reads it, by its offset. */
    private static NavigableMap<Integer, Token> tokens(String sql) {
        Lexer lexer = Lexer.over(sql);
        NavigableMap<Integer, Token> tokens = new TreeMap<>();
        for (Token token = lexer.getNextToken(); token.kind != GrammarConstants.EOF; token = lexer.getNextToken()) {
            tokens.put(lexer.source().start(Lexer.position(token)), token);
        }
        return tokens;
    }

    /** All that a plan can depend on: the hints, the tree's nodes, and the tokens that were not lifted. */
    private static List<Object> meaning(String sql) {
        QueryTree tree = (QueryTree) ((Statement.Planned) StatementParser.statement(sql)).syntax();
        List<Object> meaning = new ArrayList<>(List.of(tree.hints()));
        NavigableMap<Integer, Token> tokens = tokens(sql);
        Trees.walk(tree.root(), node -> {
            Integer index = tree.lifted().indexOf(node);
            meaning.add(
                    index == null
                            ? node.getKind()
                            : List.of(index, tree.lifted().type(index)));
            if (index != null) {
                SqlParserPos place = node.getParserPosition();
                tokens.subMap(tree.source().start(place), tree.source().end(place))
                        .clear();
            }
            return true;
        });
        tokens.values().forEach(token -> meaning.add(token.image));
        return meaning;
    }

    @Test
    void aTextThatFitsMeansWhatItsParseDoes() {
        int withOtherValues = 0;
        for (int round = 0; round < 8000; round++) {
            String condition = pick(CONDITIONS) + (random.nextBoolean() ? "" : " AND " + pick(CONDITIONS));
            List<String> texts = spellTwice(pick(STATEMENTS).formatted(condition));
            if (fitted(texts.get(0), texts.get(1)) instanceof Statement.Planned fit) {
                Statement.Planned real = (Statement.Planned) parsed(texts.get(1));
                assertThat(real).as("%s", texts).isNotNull();
                assertThat(fit.withSyntax(real.syntax())).as("%s", texts).isEqualTo(real);
                assertThat(fit.syntax())
                        .as("%s", texts)
                        .returns(real.syntax().liftedValues(), Syntax::liftedValues)
                        .returns(real.syntax().parameters(), Syntax::parameters)
                        .returns(real.syntax().queryWrites(), Syntax::queryWrites)
                        .returns(real.syntax().sql(), Syntax::sql);
                assertThat(meaning(texts.get(1))).as("%s", texts).isEqualTo(meaning(texts.get(0)));
                Syntax first = ((Statement.Planned) parsed(texts.get(0))).syntax();
                withOtherValues += first.liftedValues().equals(fit.syntax().liftedValues()) ? 0 : 1;
            }
        }
        assertThat(withOtherValues).isGreaterThan(300);
    }

    /** Null if the lexer refuses the text. */
    private static @Nullable List<String> images(String sql) {
        try {
            return tokens(sql).values().stream().map(token -> token.image).toList();
        } catch (AsterismException | TokenMgrError refused) {
            return null;
        }
    }

    @Test
    void gapsAreThoseOfTheLexer() {
        int compared = 0;
        for (int round = 0; round < 60_000; round++) {
            StringBuilder first = new StringBuilder();
            StringBuilder second = new StringBuilder();
            for (int scraps = 1 + random.nextInt(6); scraps > 0; scraps--) {
                String scrap = spellTwice(pick(SCRAPS)).get(0);
                boolean gap = random.nextInt(3) == 0;
                first.append(scrap).append(gap ? pick(GAPS) : "");
                second.append(scrap).append(gap ? pick(GAPS) : "");
            }
            List<String> tokens = images(first.toString());
            if (tokens != null
                    && first.compareTo(second) != 0
                    && new Skeleton(first.toString()).key().equals(new Skeleton(second.toString()).key())) {
                assertThat(images(second.toString()))
                        .as("%s and %s", first, second)
                        .isEqualTo(tokens);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(3000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true  | a = 1 AND b = 'x'       | a /* why */ =   2 AND b = 'it''s'
            true  | a = -1                  | a = -2147483648
            true  | a = N'x' AND b = 1.5    | a = N'y' AND b = 200.5
            true  | a = DATE '2024-01-01'   | a = DATE 'never'
            true  | a = U&'x' AND b = 1     | a = U&'x' AND b = 2
            false | a = 1                   | a = 2147483648
            false | a = 1.5                 | a = 1.50
            false | a = -1                  | a = - 1
            false | a = 'x'                 | a = '1.5'
            false | a IN (1, 2)             | a IN (3, 3)
            false | a IN (1, 1)             | a IN (1, 2)
            false | a = 1 LIMIT 1           | a = 1 LIMIT 2
            false | a = 1e3                 | a = 1e9999999
            """)
    void onlyLiftedValuesAndGapsMayDiffer(boolean fits, String first, String second) {
        String select = "SELECT * FROM t WHERE ";
        assertThat(fitted(select + first, "/* 2 */ " + select + second) != null).isEqualTo(fits);
    }

    @Test
    void aStatementThatKeepsItsTreeFitsOnlyItsOwnText() {
        String view = "CREATE VIEW v AS SELECT a FROM t WHERE a = 1";
        assertThat(fitted(view, view)).isNotNull();
        assertThat(fitted(view, view.replace(" = ", "  =  "))).isNull();
    }
}
