package dev.asterism.executor.scalar.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A regular expression in PostgreSQL's syntax, which finds each match in time linear in the text. */
public final class Regex {

    private final Pattern pattern;

    /** What searches in the place of the pattern, where RE2 would not find what PostgreSQL does. */
    private final @Nullable RegexAutomaton automaton;

    private final boolean global;
    private final Runnable checkCancelled;

    private Regex(Pattern pattern, @Nullable RegexAutomaton automaton, boolean global, Runnable checkCancelled) {
        this.automaton = automaton;
        this.checkCancelled = checkCancelled;
        this.pattern = pattern;
        this.global = global;
    }

    /** The flags are PostgreSQL's letters. */
    public static Regex compile(String source, String flags) {
        boolean ignoreCase = false;
        char lines = 's';
        for (int i = 0; i < flags.length(); i++) {
            char flag = flags.charAt(i);
            switch (flag) {
                case 'i', 'c' -> ignoreCase = flag == 'i';
                case 's', 'n', 'm', 'p', 'w' -> lines = flag;
                case 'g', 'q', 't' -> {}
                case 'b', 'e', 'x' -> throw AsterismException.unsupported("the regular expression flag " + flag);
                default ->
                    throw new AsterismException(
                            SqlState.INVALID_PARAMETER_VALUE,
                            ValueParser.quote(flags) + " is not a set of regular expression flags");
            }
        }
        boolean dotMatchesAll = lines == 's' || lines == 'w';
        RegexTranslator translator =
                new RegexTranslator(flags.contains("q") ? Pattern.quote(source) : source, !dotMatchesAll);
        String translated = translator.translate();
        int options = (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (dotMatchesAll ? Pattern.DOTALL : 0)
                | (lines == 's' || lines == 'p' ? 0 : Pattern.MULTILINE);
        try {
            Pattern pattern = Pattern.compile(
                    translated.replace(RegexTranslator.WORD_START, "\\b").replace(RegexTranslator.WORD_END, "\\b"),
                    options | Pattern.LONGEST_MATCH);
            RegexAutomaton automaton = translator.needsOwnSearch()
                    ? new RegexAutomaton(RegexParser.parse(translated, options), pattern.groupCount())
                    : null;
            return new Regex(pattern, automaton, flags.contains("g"), () -> {});
        } catch (PatternSyntaxException malformed) {
            throw RegexTranslator.invalid(source, malformed.getDescription());
        }
    }

    /** The expression that a {@code SIMILAR TO} pattern stands for. Escaped double quotes mark its one group. */
    public static Regex similarTo(String source, String escape) {
        int escapeCharacter = LikePattern.escapeCharacter(escape);
        StringBuilder regex = new StringBuilder();
        List<String> parts = new ArrayList<>();
        boolean escaped = false;
        boolean inClass = false;
        for (int character : source.codePoints().toArray()) {
            if (escaped && character == '"' && !inClass) {
                parts.add(regex.toString());
                regex.setLength(0);
            } else if (escaped) {
                regex.append('\\').appendCodePoint(character);
            } else if (character != escapeCharacter) {
                regex.append(similarCharacter(character, inClass));
                inClass = inClass ? character != ']' : character == '[';
            }
            escaped = !escaped && character == escapeCharacter;
        }
        if (parts.size() > 2) {
            throw RegexTranslator.invalid(source, "it has more than two escaped double quotes");
        }
        if (parts.isEmpty()) {
            return compile("^(" + regex + ")$", "");
        }
        parts.add(regex.toString());
        // The part before the group matches as little as it can.
        String before = parts.get(0).replace(".*", ".*?");
        return compile("^(?:%s)(%s)(?:%s)$".formatted(before, parts.get(1), parts.size() > 2 ? parts.get(2) : ""), "");
    }

    /** The same expression, whose searches call this now and then, and stop if it throws. */
    public Regex checking(Runnable checkCancelled) {
        return new Regex(pattern, automaton, global, checkCancelled);
    }

    private RegexSearch matcher(String text) {
        if (automaton != null) {
            return automaton.search(text, checkCancelled);
        }
        long work = (long) text.length() * pattern.programSize();
        return RegexSearch.of(pattern.matcher(
                work < WatchedText.STEPS_BETWEEN_CHECKS
                        ? text
                        : new WatchedText(text, pattern.programSize(), checkCancelled)));
    }

    public boolean isGlobal() {
        return global;
    }

    public boolean occursIn(String text) {
        return matcher(text).find(0);
    }

    /** The first group of the first match, or all of it when there is no group. */
    public @Nullable String firstGroup(String text) {
        return substring(text, 1, 1, Math.min(pattern.groupCount(), 1));
    }

    public long count(String text, long start) {
        RegexSearch matcher = matcher(text);
        long count = 0;
        for (boolean found = findFrom(matcher, text, start); found; found = findNext(matcher, text)) {
            count++;
        }
        return count;
    }

    public @Nullable String substring(String text, long start, long occurrence, long group) {
        RegexSearch match = find(text, start, occurrence, group);
        return match == null ? null : group(match, text, groupIndex(group));
    }

    /** The position where a match starts, or the one after it; 0 when there is none. */
    public int position(String text, long start, long occurrence, boolean after, long group) {
        RegexSearch match = find(text, start, occurrence, group);
        int offset = match == null ? -1 : after ? match.end(groupIndex(group)) : match.start(groupIndex(group));
        return offset < 0 ? 0 : text.codePointCount(0, offset) + 1;
    }

    /** Replaces one occurrence, or every one for 0. The replacement may name the match, {@code \&}, and its groups. */
    public String replace(String text, String replacement, long start, long occurrence) {
        checkAtLeast(occurrence, 0, "occurrence");
        RegexSearch matcher = matcher(text);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        long seen = 0;
        for (boolean found = findFrom(matcher, text, start); found; found = findNext(matcher, text)) {
            if (++seen == occurrence || occurrence == 0) {
                expand(replacement, matcher, text, result.append(text, copied, matcher.start(0)));
                copied = matcher.end(0);
            }
            if (seen == occurrence) {
                break;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private static String similarCharacter(int character, boolean inClass) {
        return switch (character) {
            case '\\' -> "\\\\";
            case '%' -> inClass ? "%" : ".*";
            case '_' -> inClass ? "_" : ".";
            case '(' -> inClass ? "(" : "(?:";
            case '.', '^', '$' -> (inClass ? "" : "\\") + (char) character;
            default -> Character.toString(character);
        };
    }

    private @Nullable RegexSearch find(String text, long start, long occurrence, long group) {
        checkAtLeast(occurrence, 1, "occurrence");
        checkAtLeast(group, 0, "group");
        RegexSearch matcher = matcher(text);
        boolean found = findFrom(matcher, text, start);
        for (long seen = 1; found && seen < occurrence; seen++) {
            found = findNext(matcher, text);
        }
        return found && group <= Math.max(pattern.groupCount(), 1) ? matcher : null;
    }

    /** An expression with no group counts as its own first. */
    private int groupIndex(long group) {
        return (int) Math.min(group, pattern.groupCount());
    }

    private static boolean findFrom(RegexSearch matcher, String text, long start) {
        checkAtLeast(start, 1, "start position");
        return start == 1
                ? matcher.find(0)
                : start <= Texts.length(text) + 1L && matcher.find(Texts.offset(text, start - 1));
    }

    /** After an empty match, the search moves on by one character. */
    private static boolean findNext(RegexSearch matcher, String text) {
        int end = matcher.end(0);
        if (end > matcher.start(0)) {
            return matcher.find(end);
        }
        return end < text.length() && matcher.find(text.offsetByCodePoints(end, 1));
    }

    private static @Nullable String group(RegexSearch match, String text, int group) {
        return match.start(group) < 0 ? null : text.substring(match.start(group), match.end(group));
    }

    private void expand(String replacement, RegexSearch match, String text, StringBuilder result) {
        int offset = 0;
        while (offset < replacement.length()) {
            char character = replacement.charAt(offset++);
            char next = character == '\\' && offset < replacement.length() ? replacement.charAt(offset) : ' ';
            if (next == '&' || (next >= '1' && next <= '9')) {
                int group = next == '&' ? 0 : next - '0';
                result.append(group > pattern.groupCount() ? "" : Objects.toString(group(match, text, group), ""));
                offset++;
            } else {
                result.append(character);
                offset += next == '\\' ? 1 : 0;
            }
            TextLimit.checkValue(result.length());
        }
    }

    private static void checkAtLeast(long value, int least, String what) {
        if (value < least) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "the %s must be at least %d, not %d".formatted(what, least, value));
        }
    }
}
