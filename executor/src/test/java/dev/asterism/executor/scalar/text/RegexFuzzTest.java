package dev.asterism.executor.scalar.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RegexFuzzTest {
    /** A search that has been shown this much uses its table. */
    private static final byte[] LONG_TEXT = new byte[1 << 16];

    private final Random random = new Random(18);

    @Test
    void everyWayOfSearchingFindsWhatTheAutomatonDoes() {
        for (int i = 0; i < 4000; i++) {
            String pattern = pattern(3, true);
            Regex regex = Regex.compile(pattern, pick("", "", "i", "n"));
            int groups = pattern.split("\\((?!\\?)", -1).length - 1;
            RegexSearch reused = regex.search(() -> {});
            RegexSearch tabled = regex.search(() -> {}).in(LONG_TEXT, 0, LONG_TEXT.length);
            for (int j = 0; j < 8; j++) {
                String text = text();
                byte[] bytes = text.getBytes(UTF_8);
                byte[] amid = ("éa" + text + pick("", "ab", "b\n", "é".repeat(9))).getBytes(UTF_8);
                List<Integer> expected = linearMatches(regex, bytes, groups);
                for (RegexSearch search : List.of(reused, tabled)) {
                    assertThat(matches(search.in(amid, 3, 3 + bytes.length), groups))
                            .as("%s in %s", pattern, text)
                            .isEqualTo(expected);
                    assertThat(search.in(amid, 3, 3 + bytes.length).occurs())
                            .as("%s in %s", pattern, text)
                            .isEqualTo(!expected.isEmpty());
                }
            }
        }
    }

    @Test
    void theOtherWaysTakeOverFromATableWithTooManyStates() {
        RegexMatcher matcher = matcher("a[ab]{12}$", "");
        for (int i = 0; i < 500; i++) {
            String text = Stream.generate(() -> pick("a", "b")).limit(100).collect(Collectors.joining());
            assertThat(matcher.in(text.getBytes(UTF_8)).occurs()).as(text).isEqualTo(text.charAt(87) == 'a');
        }
    }

    /** The JDK prefers other matches, but agrees on where the first one starts. */
    @Test
    void theFirstMatchStartsWhereTheJdksDoes() {
        for (int i = 0; i < 3000; i++) {
            String pattern = (i % 2 == 0 ? "" : pick("(.)", "([ab]+)", "(a|b|)") + pattern(1, false) + "\\1")
                    + pattern(3, false);
            RegexMatcher matcher = matcher(pattern, "");
            Pattern oracle = Pattern.compile(pattern.replace("$", "\\z"), Pattern.DOTALL);
            for (int j = 0; j < 5; j++) {
                String text = text();
                Matcher expected = oracle.matcher(text);
                assertThat(matcher.in(text.getBytes(UTF_8)).position(1, 1, false, 0))
                        .as("%s in %s", pattern, text)
                        .isEqualTo(expected.find() ? expected.start() + 1 : 0);
            }
        }
    }

    @Test
    void anyPatternIsCompiledOrRefused() {
        List<String> pieces = List.of(
                "( ( ) ) (?= (?! (?<= (?<! (?: (?i) (?<n> (?P<m> (? [ [^ ] [:alpha:] { } {2} {1,} , * + ? | \\ \\1 \\2 \\12 \\0 \\k \\x \\x41 \\ud800 \\m \\w ^ $ . a é 😀 - ; :"
                        .split(" "));
        int compiled = 0;
        for (int i = 0; i < 30_000; i++) {
            String pattern = Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                    .limit(random.nextInt(8))
                    .collect(Collectors.joining());
            try {
                matcher(pattern, pick("", "i", "q"))
                        .in("aé😀 a;1".getBytes(UTF_8))
                        .count(1);
                compiled++;
            } catch (AsterismException refusal) {
                assertThat(refusal.state())
                        .as(pattern)
                        .isIn(SqlState.INVALID_REGULAR_EXPRESSION, SqlState.FEATURE_NOT_SUPPORTED);
            } catch (RuntimeException fault) {
                throw new AssertionError(pattern, fault);
            }
        }
        assertThat(compiled).isGreaterThan(5000);
    }

    @Test
    void theAutomatonTakesOverFromHopelessBacktracking() {
        byte[] text = ("a".repeat(700_000) + "!b").getBytes(UTF_8);
        assertThat(matcher("(a+)+b", "").in(text).occurs()).isFalse();
        assertThat(matcher("(a+)+b", "").in(text).count(1)).isZero();
        assertThat(matcher("^(a|aa)*(?=!)", "").in(text).position(1, 1, true, 0))
                .isEqualTo(700_001);
    }

    @Test
    void aSearchWithABackReferenceCanBeCancelled() {
        RegexMatcher matcher = Regex.compile("(a+)+\\1b", "").matcher(() -> {
            throw new CancellationException();
        });
        assertThatThrownBy(() ->
                        matcher.in(("a".repeat(80) + "!b").getBytes(UTF_8)).occurs())
                .isInstanceOf(CancellationException.class);
    }

    private static RegexMatcher matcher(String pattern, String flags) {
        return Regex.compile(pattern, flags).matcher(() -> {});
    }

    /** The automaton alone, with no literal looked for first. */
    private static List<Integer> linearMatches(Regex regex, byte[] text, int groups) {
        RegexSearch search = regex.search(() -> {}).in(text, 0, text.length).linear();
        List<Integer> offsets = new ArrayList<>();
        int from = 0;
        while (from <= text.length && search.run(new RegexSearch.Goal(from, text.length, -1, false))) {
            addGroups(search, groups, offsets);
            from = search.end(0);
            if (from == search.start(0)) {
                from += from < text.length ? CodePoints.width(text[from]) : 1;
            }
        }
        return offsets;
    }

    private static List<Integer> matches(RegexSearch search, int groups) {
        List<Integer> offsets = new ArrayList<>();
        for (boolean found = search.find(search.textStart); found; found = search.findNext()) {
            addGroups(search, groups, offsets);
        }
        return offsets;
    }

    private static void addGroups(RegexSearch search, int groups, List<Integer> offsets) {
        for (int group = 0; group <= groups; group++) {
            offsets.add(Math.max(-1, search.start(group) - search.textStart));
            offsets.add(Math.max(-1, search.end(group) - search.textStart));
        }
    }

    private String text() {
        return Stream.generate(() -> pick("a", "a", "b", "b", "é", "B", "\n", " "))
                .limit(random.nextInt(10))
                .collect(Collectors.joining());
    }

    private String pattern(int depth, boolean withGroups) {
        StringBuilder pattern = new StringBuilder();
        for (int parts = 1 + random.nextInt(3); parts > 0; parts--) {
            int kind = random.nextInt(depth == 0 ? 6 : 11);
            String opening = withGroups && random.nextBoolean() ? "(" : "(?:";
            pattern.append(
                    switch (kind) {
                        case 0 -> withGroups ? pick("^", "$", "\\y", "\\m") : pick("^", "$");
                        case 6, 7 -> opening + pattern(depth - 1, withGroups) + ")" + quantifier();
                        case 8 ->
                            opening + pattern(depth - 1, withGroups) + "|" + pattern(depth - 1, withGroups) + ")"
                                    + quantifier();
                        case 9 -> pick("(?=", "(?!") + pattern(depth - 1, false) + ")";
                        case 10 -> pick("(?<=", "(?<!") + pick("a", "b|aé", ".{1,2}b", "^a?", "a{0,3}") + ")";
                        default -> pick("a", "b", "ab", "é", ".", "[ab]", "[^a]") + quantifier();
                    });
        }
        return pattern.toString();
    }

    private String quantifier() {
        return pick("", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}", "{0,2}?");
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
