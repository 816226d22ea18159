package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Rewrites one of PostgreSQL's regular expressions in RE2's syntax, with a few additions that {@link RegexParser} knows. */
final class RegexTranslator {
    // What a translation may have and RE2 lacks. A back reference goes on with its number and a semicolon.
    static final String WORD_START = "\\m";

    static final String WORD_END = "\\M";
    static final String BACK_REFERENCE = "\\k";
    static final List<String> LOOKS = List.of("?=", "?!", "?<=", "?<!");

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
    private final Deque<OpenGroup> groups = new ArrayDeque<>();
    private final BitSet closedGroups = new BitSet();
    private int groupCount;
    private long size;
    private long lastAtomSize;
    private int position;

    /**
     * A parenthesis that is not closed yet.
     *
     * @param size the program's size where it began. Counted repeats multiply, so that can outgrow the text.
     * @param number 0 if it captures nothing
     * @param looks whether it is a lookahead or a lookbehind, or is within one
     */
    private record OpenGroup(long size, int number, boolean looks) {}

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
                case ')' -> closeGroup();
                case '*', '+', '?' -> quantify(String.valueOf(next), 1);
                case '{' -> repeat();
                case '[' -> atom(take("[:<:]]") ? WORD_START : take("[:>:]]") ? WORD_END : characterClass());
                case '\\' -> atom(escape(false));
                default -> atom(String.valueOf(next));
            }
            if (size > LARGEST_PROGRAM || groups.size() > DEEPEST_NESTING) {
                throw invalid(pattern, "it is too complex");
            }
        }
        return out.toString();
    }

    /** A translation with plain stand-ins for our additions, so that RE2 can say whether it is well formed. */
    static String withoutAdditions(String translated) {
        String plain =
                translated.replace(WORD_START, "\\b").replace(WORD_END, "\\b").replace(BACK_REFERENCE, "");
        for (String opening : LOOKS) {
            plain = plain.replace("(" + opening, "(?:");
        }
        return plain;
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

    /** As in PostgreSQL, parentheses within a lookahead or a lookbehind capture nothing. */
    private void openGroup() {
        boolean looks = isLooking() || LOOKS.stream().anyMatch(this::isAt);
        boolean named = isAt("?P<") || (isAt("?<") && LOOKS.stream().noneMatch(this::isAt));
        if (named && looks) {
            throw invalid(pattern, "a lookahead or a lookbehind cannot have a named group");
        }
        groups.push(new OpenGroup(size++, named || !(looks || isAt("?")) ? ++groupCount : 0, looks));
        out.append(take("?") ? "(?" : looks ? "(?:" : "(");
    }

    private void closeGroup() {
        OpenGroup group = groups.poll();
        lastAtomSize = group == null ? 1 : size - group.size();
        closedGroups.set(group == null ? 0 : group.number());
        out.append(')');
    }

    private boolean isLooking() {
        return !groups.isEmpty() && groups.element().looks();
    }

    /** Several digits that are no group's number are the octal code of a character. */
    private String backReference(boolean inClass) {
        int start = position - 1;
        while (position < Math.min(pattern.length(), start + 3)
                && "0123456789".indexOf(pattern.charAt(position)) >= 0) {
            position++;
        }
        String digits = pattern.substring(start, position);
        int number = Integer.parseInt(digits);
        if (digits.length() > 1 && number > groupCount && digits.matches("[0-7]+")) {
            return literal(Integer.parseInt(digits, 8));
        }
        if (inClass || isLooking() || !closedGroups.get(number)) {
            throw invalid(pattern, "\\" + digits + " cannot refer to a group here");
        }
        return BACK_REFERENCE + number + ";";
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
            case 'y' -> "\\b";
            case 'Y' -> "\\B";
            case 'm' -> WORD_START;
            case 'M' -> WORD_END;
            case 'b' -> literal('\b');
            case 'B' -> literal('\\');
            case 'e' -> literal(0x1B);
            case 'u' -> hexadecimal(4);
            case 'U', 'x' -> hexadecimal(8);
            case '1', '2', '3', '4', '5', '6', '7', '8', '9' -> backReference(inClass);
            default -> {
                if (letter < 0x80 && Character.isLetter(letter)) {
                    throw invalid(pattern, "\\" + (char) letter + " is not an escape");
                }
                yield literal(letter);
            }
        };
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
