package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.util.stream.IntStream;

/** The rarer text functions, on strings. */
public final class Texts {
    private static final String SOUNDEX_CODES = "01230120022455012623010202";
    private static final int SOUNDEX_LENGTH = 4;

    private Texts() {}

    /** Maps each character to one other, whatever its neighbours and the locale. */
    public static String withCase(String text, boolean upper) {
        return fromCodePoints(text.codePoints().map(upper ? Character::toUpperCase : Character::toLowerCase));
    }

    public static String capitalize(String text) {
        StringBuilder result = new StringBuilder();
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toUpperCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return result.toString();
    }

    public static String character(long codePoint) {
        if (codePoint < 1
                || codePoint > Character.MAX_CODE_POINT
                || Character.getType((int) codePoint) == Character.SURROGATE) {
            throw new AsterismException(
                    codePoint < 0 ? SqlState.INVALID_PARAMETER_VALUE : SqlState.LIMIT_EXCEEDED,
                    "no character has the code " + codePoint);
        }
        return Character.toString((int) codePoint);
    }

    public static String repeat(String text, long count) {
        int times = (int) Math.max(0, Math.min(count, Integer.MAX_VALUE));
        TextLimit.checkValue((long) text.length() * times);
        return text.repeat(times);
    }

    /** Fills or cuts to a length. */
    public static String pad(String text, long length, String fill, boolean atStart) {
        long missing = Math.max(length, 0) - length(text);
        if (missing <= 0 || fill.isEmpty()) {
            return text.substring(0, offset(text, length));
        }
        String fills = repeat(fill, missing / length(fill)) + fill.substring(0, offset(fill, missing % length(fill)));
        return atStart ? fills + text : text + fills;
    }

    public static String replace(String text, String old, String replacement) {
        if (old.isEmpty()) {
            return text;
        }
        long length = text.length();
        int growth = replacement.length() - old.length();
        for (int at = 0; growth > 0 && (at = text.indexOf(old, at)) >= 0; at += old.length()) {
            length += growth;
            TextLimit.checkValue(length);
        }
        return text.replace(old, replacement);
    }

    /** Replaces each character of {@code from} with its match in {@code to}, or drops it when it has none. */
    public static String translate(String text, String from, String to) {
        int[] replacements = to.codePoints().toArray();
        StringBuilder result = new StringBuilder();
        text.codePoints().forEach(character -> {
            int offset = from.indexOf(character);
            if (offset < 0) {
                result.appendCodePoint(character);
            } else if (from.codePointCount(0, offset) < replacements.length) {
                result.appendCodePoint(replacements[from.codePointCount(0, offset)]);
            }
        });
        return result.toString();
    }

    public static String overlay(String text, String replacement, long start, long length) {
        if (start < 1) {
            throw new AsterismException(SqlState.SUBSTRING_ERROR, "the start position must be at least 1");
        }
        long resume = start - 1 + Math.min(length, Long.MAX_VALUE - start);
        return text.substring(0, offset(text, start - 1)) + replacement + text.substring(offset(text, resume));
    }

    /** The position of the first occurrence at or after a position, or 0. */
    public static int locate(String part, String text, long start) {
        int offset = start > length(text) + 1L ? -1 : text.indexOf(part, offset(text, Math.max(start, 1) - 1));
        return offset < 0 ? 0 : text.codePointCount(0, offset) + 1;
    }

    public static String quoteLiteral(String text) {
        return (text.contains("\\") ? "E'" : "'") + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    public static String quoteIdentifier(String name) {
        return name.matches("[a-z_][a-z0-9_]*") && !ReservedWords.contains(name)
                ? name
                : '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String soundex(String text) {
        StringBuilder code = new StringBuilder();
        char previous = '0';
        for (int i = 0; i < text.length() && code.length() < SOUNDEX_LENGTH; i++) {
            char letter = Character.toUpperCase(text.charAt(i));
            char digit = letter >= 'A' && letter <= 'Z' ? SOUNDEX_CODES.charAt(letter - 'A') : '0';
            if (code.isEmpty() && letter >= 'A' && letter <= 'Z') {
                code.append(letter);
            } else if (digit != previous && digit != '0') {
                code.append(digit);
            }
            previous = digit;
        }
        return code.isEmpty() ? "" : code + "0".repeat(SOUNDEX_LENGTH - code.length());
    }

    /** In how many places two Soundex codes agree. */
    public static long soundexAgreement(String left, String right) {
        String first = soundex(left);
        String second = soundex(right);
        return IntStream.range(0, Math.min(first.length(), second.length()))
                .filter(i -> first.charAt(i) == second.charAt(i))
                .count();
    }

    public static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The index after so many code points, within the string. */
    static int offset(String text, long codePoints) {
        return text.offsetByCodePoints(0, (int) Math.max(0, Math.min(codePoints, length(text))));
    }

    private static String fromCodePoints(IntStream codePoints) {
        int[] all = codePoints.toArray();
        return new String(all, 0, all.length);
    }
}
