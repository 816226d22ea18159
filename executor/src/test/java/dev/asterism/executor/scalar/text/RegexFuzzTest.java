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
    private final Random random = new Random(18);

    @Test
    void backtrackingAndTheAutomatonFindTheSameGroups() {
        for (int i = 0; i < 4000; i++) {
            String pattern = pattern(3, true);
            Regex regex = Regex.compile(pattern, pick("", "", "i", "n"));
            int groups = pattern.split("\\((?!\\?)", -1).length - 1;
            for (int j = 0; j < 5; j++) {
                String text = text();
                byte[] bytes = text.getBytes(UTF_8);
                List<Integer> expected = matches(regex.search(bytes).linear(), groups);
                assertThat(matches(regex.search(bytes), groups))
                        .as("%s in %s", pattern, text)
                        .isEqualTo(expected);
                assertThat(regex.occursIn(bytes)).as("%s in %s", pattern, text).isEqualTo(!expected.isEmpty());
            }
        }
    }

    /** The JDK prefers other matches, but agrees on where the first one starts. */
    @Test
    void theFirstMatchStartsWhereTheJdksDoes() {
        for (int i = 0; i < 3000; i++) {
            String pattern = (i % 2 == 0 ? "" : pick("(.)", "([ab]+)", "(a|b|)") + pattern(1, false) + "\\1")
                    + pattern(3, false);
            Regex regex = Regex.compile(pattern, "");
            Pattern oracle = Pattern.compile(pattern.replace("$", "\\z"), Pattern.DOTALL);
            for (int j = 0; j < 5; j++) {
                String text = text();
                Matcher expected = oracle.matcher(text);
                assertThat(regex.position(text.getBytes(UTF_8), 1, 1, false, 0))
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
                Regex.compile(pattern, pick("", "i", "q")).count("aé😀 a;1".getBytes(UTF_8), 1);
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
        assertThat(Regex.compile("(a+)+b", "").occursIn(text)).isFalse();
        assertThat(Regex.compile("^(a|aa)*(?=!)", "").position(text, 1, 1, true, 0))
                .isEqualTo(700_001);
    }

    @Test
    void aSearchWithABackReferenceCanBeCancelled() {
        Regex regex = Regex.compile("(a+)+\\1b", "").checking(() -> {
            throw new CancellationException();
        });
        assertThatThrownBy(() -> regex.occursIn(("a".repeat(80) + "!b").getBytes(UTF_8)))
                .isInstanceOf(CancellationException.class);
    }

    private static List<Integer> matches(RegexSearch search, int groups) {
        List<Integer> offsets = new ArrayList<>();
        for (boolean found = search.find(0); found; found = search.findNext()) {
            for (int group = 0; group <= groups; group++) {
                offsets.addAll(List.of(search.start(group), search.end(group)));
            }
        }
        return offsets;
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
