package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Map;

/** Rewrites one of PostgreSQL's regular expressions in RE2's syntax, and refuses what cannot match in linear time. */
final class RegexTranslator {
    /** The two escapes of a translation that RE2 lacks. */
    static final String WORD_START = "\\m";

    static final String WORD_END = "\\M";

    private static final int LARGEST_REPEAT = 255;
    private static final int LARGEST_PROGRAM = 20_000;
    private static final int DEEPEST_NESTING = 200;
    private static final String WORD = "\\pL\\p{Nd}_";
    private static final Map<String, String> UNICODE_CLASSES = Map.of(
            "[:alpha:]",
            "\\pL",
            "[:alnum:]",
            "\\pL\\p{Nd}",
            "[:upper:]",
            "\\p{Lu}",
            "[:lower:]",
            "\\p{Ll}",
            "[:word:]",
            WORD);

    private final String pattern;
    private final boolean linesApart;
    private final StringBuilder out = new StringBuilder();
    /** The program's size where each open group began. Counted repeats multiply, so it can outgrow the text. */
    private final Deque<Long> groups = new ArrayDeque<>();

    private long size;
    private long lastAtomSize;
    private int position;
    private boolean beyondRe2;

    /** With {@code linesApart}, a negated class does not match a line break. */
    RegexTranslator(String pattern, boolean linesApart) {
        this.pattern = pattern;
        this.linesApart = linesApart;
    }

    String translate() {
        while (position < pattern.length()) {
            char next = pattern.charAt(position++);
            switch (next) {
                case '(' -> openGroup();
                case ')' -> {
                    lastAtomSize = groups.isEmpty() ? 1 : size - groups.pop();
                    out.append(next);
                }
                case '*', '+', '?' -> quantify(String.valueOf(next), 1);
                case '{' -> repeat();
                case '[' ->
                    atom(
                            take("[:<:]]")
                                    ? wordBoundary(WORD_START)
                                    : take("[:>:]]") ? wordBoundary(WORD_END) : characterClass());
                case '\\' -> atom(escape(false));
                default -> atom(String.valueOf(next));
            }
            if (size > LARGEST_PROGRAM || groups.size() > DEEPEST_NESTING) {
                throw invalid(pattern, "it is too complex");
            }
        }
        return out.toString();
    }

    /** Whether the pattern has a word boundary or a lazy quantifier, which mean something else to RE2. */
    boolean needsOwnSearch() {
        return beyondRe2;
    }

    static AsterismException invalid(String pattern, String reason) {
        return new AsterismException(
                SqlState.INVALID_REGULAR_EXPRESSION,
                "invalid regular expression %s: %s".formatted(ValueParser.quote(pattern), reason));
    }

    private void atom(String text) {
        out.append(text);
        lastAtomSize = 1;
        size++;
    }

    private void openGroup() {
        if (isAt("?=") || isAt("?!") || isAt("?<=") || isAt("?<!")) {
            throw unsupported("lookahead or lookbehind");
        }
        groups.push(size++);
        out.append(take("?") ? "(?" : "(");
    }

    private void repeat() {
        int end = pattern.indexOf('}', position);
        if (position == pattern.length() || !Character.isDigit(pattern.charAt(position))) {
            atom("\\{");
            return;
        }
        String bounds = end < 0 ? "" : pattern.substring(position, end);
        int count = bounds.matches("\\d{1,3}(,\\d{0,3})?")
                ? Arrays.stream(bounds.split(","))
                        .mapToInt(Integer::parseInt)
                        .max()
                        .orElseThrow()
                : Integer.MAX_VALUE;
        if (count > LARGEST_REPEAT) {
            throw invalid(pattern, "a repetition count must be a number up to " + LARGEST_REPEAT);
        }
        position = end + 1;
        quantify("{" + bounds + "}", Math.max(count, 1));
    }

    private void quantify(String quantifier, int copies) {
        size += lastAtomSize * (copies - 1) + 1;
        lastAtomSize *= copies;
        out.append(quantifier);
        if (take("?")) {
            beyondRe2 = true;
            out.append('?');
        }
    }

    private String characterClass() {
        boolean negated = take("^");
        StringBuilder members = new StringBuilder(negated ? "[^" : "[").append(take("]") ? "\\]" : "");
        while (!take("]")) {
            if (position == pattern.length()) {
                throw invalid(pattern, "a bracket is not closed");
            }
            if (isAt("[.") || isAt("[=")) {
                throw unsupported("a collating element");
            }
            int end = isAt("[:") ? pattern.indexOf(":]", position + 2) : -1;
            if (end >= 0) {
                String name = pattern.substring(position, end + 2);
                members.append(UNICODE_CLASSES.getOrDefault(name, name));
                position = end + 2;
            } else {
                members.append(
                        take("\\") ? escape(true) : isAt("-]") && take("-") ? "\\-" : pattern.charAt(position++));
            }
        }
        return members + (negated && linesApart ? "\\n]" : "]");
    }

    private String escape(boolean inClass) {
        if (position == pattern.length()) {
            throw invalid(pattern, "it ends with a backslash");
        }
        int letter = pattern.codePointAt(position);
        position += Character.charCount(letter);
        return switch (letter) {
            case 'w' -> inClass ? WORD : "[" + WORD + "]";
            case 'W' -> inClass ? "\\W" : "[^" + WORD + "]";
            case 'a', 'd', 'D', 'f', 'n', 'r', 's', 'S', 't', 'v', 'A', '0' -> "\\" + (char) letter;
            case 'Z' -> "\\z";
            case 'y' -> wordBoundary("\\b");
            case 'Y' -> wordBoundary("\\B");
            case 'm' -> wordBoundary(WORD_START);
            case 'M' -> wordBoundary(WORD_END);
            case 'b' -> literal('\b');
            case 'B' -> literal('\\');
            case 'e' -> literal(0x1B);
            case 'u' -> hexadecimal(4);
            case 'U', 'x' -> hexadecimal(8);
            case '1', '2', '3', '4', '5', '6', '7', '8', '9' -> throw unsupported("a back reference");
            default -> {
                if (letter < 0x80 && Character.isLetter(letter)) {
                    throw invalid(pattern, "\\" + (char) letter + " is not an escape");
                }
                yield literal(letter);
            }
        };
    }

    private String wordBoundary(String escape) {
        beyondRe2 = true;
        return escape;
    }

    private String hexadecimal(int longest) {
        int start = position;
        while (position < Math.min(pattern.length(), start + longest)
                && HexFormat.isHexDigit(pattern.charAt(position))) {
            position++;
        }
        return "\\x{" + pattern.substring(start, position) + "}";
    }

    private static String literal(int codePoint) {
        return "\\x{" + Integer.toHexString(codePoint) + "}";
    }

    private boolean isAt(String text) {
        return pattern.startsWith(text, position);
    }

    private boolean take(String text) {
        boolean found = isAt(text);
        position += found ? text.length() : 0;
        return found;
    }

    private static AsterismException unsupported(String construct) {
        return AsterismException.unsupported(construct + " in a regular expression");
    }
}
