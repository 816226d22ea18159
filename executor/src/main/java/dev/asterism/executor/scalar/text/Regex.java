package dev.asterism.executor.scalar.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.Utf8;
import dev.asterism.storage.text.ValueParser;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression in PostgreSQL's syntax, over text in UTF-8. RE2 checks its form and knows its classes of characters;
 * {@link RegexSearch} finds its matches. Threads may share it.
 */
public final class Regex {
    private final RegexMachine machine;
    private final boolean global;
    private final Runnable checkCancelled;

    private Regex(RegexMachine machine, boolean global, Runnable checkCancelled) {
        this.machine = machine;
        this.global = global;
        this.checkCancelled = checkCancelled;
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
        String translated =
                new RegexTranslator(flags.contains("q") ? Pattern.quote(source) : source, !dotMatchesAll).translate();
        int options = (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (dotMatchesAll ? Pattern.DOTALL : 0)
                | (lines == 's' || lines == 'p' ? 0 : Pattern.MULTILINE);
        try {
            int groupCount = Pattern.compile(RegexTranslator.withoutAdditions(translated), options)
                    .groupCount();
            return new Regex(
                    new RegexMachine(RegexParser.parse(translated, options), groupCount, true),
                    flags.contains("g"),
                    () -> {});
        } catch (PatternSyntaxException malformed) {
            throw RegexTranslator.invalid(source, malformed.getDescription());
        }
    }

    /** The expression that a {@code SIMILAR TO} pattern stands for. Escaped double quotes mark its one group. */
    public static Regex similarTo(String source, String escape) {
        return compile(ofSimilarTo(source, escape), "");
    }

    /** The text of that expression. */
    public static String ofSimilarTo(String source, String escape) {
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
            return "^(" + regex + ")$";
        }
        parts.add(regex.toString());
        // The part before the group matches as little as it can.
        String before = parts.get(0).replace(".*", ".*?");
        return "^(?:%s)(%s)(?:%s)$".formatted(before, parts.get(1), parts.size() > 2 ? parts.get(2) : "");
    }

    /** The same expression, whose searches call this now and then, and stop if it throws. */
    public Regex checking(Runnable checkCancelled) {
        return new Regex(machine, global, checkCancelled);
    }

    RegexSearch search(byte[] text) {
        return new RegexSearch(machine, text, checkCancelled);
    }

    public boolean isGlobal() {
        return global;
    }

    public boolean occursIn(byte[] text) {
        return search(text).occurs();
    }

    /** The first group of the first match, or all of it when there is no group. */
    public byte @Nullable [] firstGroup(byte[] text) {
        return substring(text, 1, 1, Math.min(machine.groupCount, 1));
    }

    /** For each match, where each of its groups starts and ends. Group 0 is the whole match. */
    Stream<int[]> matches(byte[] text) {
        RegexSearch matcher = search(text);
        return Stream.iterate(matcher.find(0), found -> found, found -> matcher.findNext())
                .map(found -> IntStream.range(0, 2 * (machine.groupCount + 1))
                        .map(i -> i % 2 == 0 ? matcher.start(i / 2) : matcher.end(i / 2))
                        .toArray());
    }

    public long count(byte[] text, long start) {
        RegexSearch matcher = search(text);
        long count = 0;
        for (boolean found = findFrom(matcher, text, start); found; found = matcher.findNext()) {
            count++;
        }
        return count;
    }

    public byte @Nullable [] substring(byte[] text, long start, long occurrence, long group) {
        RegexSearch match = find(text, start, occurrence, group);
        return match == null ? null : match.group(groupIndex(group));
    }

    /** The position where a match starts, or the one after it; 0 when there is none. */
    public int position(byte[] text, long start, long occurrence, boolean after, long group) {
        RegexSearch match = find(text, start, occurrence, group);
        int offset = match == null ? -1 : after ? match.end(groupIndex(group)) : match.start(groupIndex(group));
        return offset < 0 ? 0 : Utf8.length(text, 0, offset) + 1;
    }

    /** Replaces one occurrence, or every one for 0. The replacement may name the match, {@code \&}, and its groups. */
    public byte[] replace(byte[] text, byte[] replacement, long start, long occurrence) {
        checkAtLeast(occurrence, 0, "occurrence");
        RegexSearch matcher = search(text);
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        int copied = 0;
        long seen = 0;
        for (boolean found = findFrom(matcher, text, start); found; found = matcher.findNext()) {
            if (++seen == occurrence || occurrence == 0) {
                result.write(text, copied, matcher.start(0) - copied);
                expand(replacement, matcher, result);
                copied = matcher.end(0);
            }
            if (seen == occurrence) {
                break;
            }
        }
        result.write(text, copied, text.length - copied);
        return result.toByteArray();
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

    private @Nullable RegexSearch find(byte[] text, long start, long occurrence, long group) {
        checkAtLeast(occurrence, 1, "occurrence");
        checkAtLeast(group, 0, "group");
        RegexSearch matcher = search(text);
        boolean found = findFrom(matcher, text, start);
        for (long seen = 1; found && seen < occurrence; seen++) {
            found = matcher.findNext();
        }
        return found && group <= Math.max(machine.groupCount, 1) ? matcher : null;
    }

    /** An expression with no group counts as its own first. */
    private int groupIndex(long group) {
        return (int) Math.min(group, machine.groupCount);
    }

    private static boolean findFrom(RegexSearch matcher, byte[] text, long start) {
        checkAtLeast(start, 1, "start position");
        return start == 1
                ? matcher.find(0)
                : start <= Utf8.length(text, 0, text.length) + 1L
                        && matcher.find(Utf8.skip(text, 0, text.length, start - 1));
    }

    private void expand(byte[] replacement, RegexSearch match, ByteArrayOutputStream result) {
        int offset = 0;
        while (offset < replacement.length) {
            byte character = replacement[offset++];
            int next = character == '\\' && offset < replacement.length ? replacement[offset] : ' ';
            if (next == '&' || (next >= '1' && next <= '9')) {
                int group = next == '&' ? 0 : next - '0';
                if (group <= machine.groupCount && match.start(group) >= 0) {
                    result.write(match.text, match.start(group), match.end(group) - match.start(group));
                }
                offset++;
            } else {
                result.write(character);
                offset += next == '\\' ? 1 : 0;
            }
            TextLimit.checkValue(result.size());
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
