package dev.asterism.executor.scalar.text;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression in PostgreSQL's syntax, over text in UTF-8. RE2 checks its form and knows its classes of characters;
 * {@link RegexSearch} finds its matches. Threads may share it.
 */
public final class Regex {
    private final RegexMachine machine;
    private final boolean global;

    private Regex(RegexMachine machine, boolean global) {
        this.machine = machine;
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
        String translated =
                new RegexTranslator(flags.contains("q") ? Pattern.quote(source) : source, !dotMatchesAll).translate();
        int options = (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (dotMatchesAll ? Pattern.DOTALL : 0)
                | (lines == 's' || lines == 'p' ? 0 : Pattern.MULTILINE);
        try {
            int groupCount = Pattern.compile(RegexTranslator.withoutAdditions(translated), options)
                    .groupCount();
            return new Regex(
                    new RegexMachine(RegexParser.parse(translated, options), groupCount, true), flags.contains("g"));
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

    /** A matcher for one thread, whose searches call the check now and then, and stop if it throws. */
    public RegexMatcher matcher(Runnable checkCancelled) {
        return new RegexMatcher(search(checkCancelled), machine.groupCount, global);
    }

    RegexSearch search(Runnable checkCancelled) {
        return new RegexSearch(machine, checkCancelled);
    }

    /** What a text must have for a match; null if nothing is known, or if the start of a text tells as quickly. */
    public @Nullable Needle needle() {
        return machine.required;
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
}
