package dev.asterism.storage.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;

/** A position in the text of one value, which also words that value's errors. */
final class TextCursor {
    private static final int END = -1;

    private final byte[] bytes;
    private final int start;

    private final DataType type;
    private int position;
    private int end;

    /** Where the text ended before anything was taken from its end. */
    private int wholeEnd;

    TextCursor(byte[] bytes, int from, int to, DataType type) {
        this.bytes = bytes;
        this.start = from;
        this.position = from;
        this.end = to;

        this.type = type;
    }

    void trim() {
        skipSpaces();
        while (end > position && isSpace(bytes[end - 1])) {
            end--;
        }
    }

    void skipSpaces() {
        while (position < end && isSpace(bytes[position])) {
            position++;
        }
    }

    int position() {
        return position;
    }

    void moveTo(int position) {
        this.position = position;
    }

    boolean atEnd() {
        return position == end;
    }

    /** The next byte, unsigned; negative at the end. */
    int peek() {
        return position < end ? bytes[position] & 0xFF : END;
    }

    int next() {
        if (atEnd()) {
            throw malformed();
        }
        return bytes[position++] & 0xFF;
    }

    boolean atDigit() {
        return peek() >= '0' && peek() <= '9';
    }

    boolean atLetter() {
        int lower = peek() | 0x20;
        return lower >= 'a' && lower <= 'z';
    }

    boolean take(char wanted) {
        if (peek() != wanted) {
            return false;
        }
        position++;
        return true;
    }

    /** Takes a sign, if there is one, and says whether it was a minus. */
    boolean takeMinus() {
        return !take('+') && take('-');
    }

    void expect(char wanted) {
        if (!take(wanted)) {
            throw malformed();
        }
    }

    void expectEnd() {
        if (!atEnd()) {
            throw malformed();
        }
    }

    /** One or more digits. */
    long unsigned() {
        if (!atDigit()) {
            throw malformed();
        }
        long value = 0;
        while (atDigit()) {
            if (value >= Long.MAX_VALUE / 10) {
                throw outOfRange();
            }
            value = value * 10 + (bytes[position++] - '0');
        }
        return value;
    }

    /** Takes the number that ends the text after a space, which then ends before that space. */
    long takeLastNumber() {
        int resume = position;
        int from = end;
        while (from > resume && !isSpace(bytes[from - 1])) {
            from--;
        }
        position = from;
        long number = unsigned();
        expectEnd();
        position = resume;
        endAt(from);
        return number;
    }

    /** Takes a word, given in lower case, from the end of the text if it stands there. */
    boolean takeLastWord(String word) {
        int resume = position;
        int from = end - word.length();
        if (from <= resume || (bytes[end - 1] | 0x20) != word.charAt(word.length() - 1)) {
            return false;
        }
        position = from - 1;
        boolean apart = !atLetter();
        position = from;
        boolean found = apart && restIs(word);
        position = resume;
        if (found) {
            endAt(from);
        }
        return found;
    }

    private void endAt(int offset) {
        wholeEnd = Math.max(wholeEnd, end);
        end = offset;
        trim();
    }

    int hexDigit() {
        int digit = next();
        if (!HexFormat.isHexDigit(digit)) {
            throw malformed();
        }
        return HexFormat.fromHexDigit(digit);
    }

    /** The digits after a point, as a fraction of one. */
    double fraction() {
        long digits = 0;
        long unit = 1;
        for (; atDigit(); position++) {
            if (unit < 1_000_000_000_000_000L) {
                digits = digits * 10 + (bytes[position] - '0');
                unit *= 10;
            }
        }
        return (double) digits / (double) unit;
    }

    /** The letters that follow, in lower case. */
    String word() {
        int from = position;
        while (atLetter()) {
            position++;
        }
        return new String(bytes, from, position - from, StandardCharsets.US_ASCII).toLowerCase(Locale.ROOT);
    }

    /** Takes all that is left. */
    String rest() {
        String rest = new String(bytes, position, end - position, StandardCharsets.UTF_8);
        position = end;
        return rest;
    }

    /** Whether what is left is the lower-case word, in any case. */
    boolean restIs(String word) {
        return end - position == word.length() && abbreviates(word);
    }

    /** Whether what is left is a beginning of the lower-case word, in any case. */
    boolean abbreviates(String word) {
        if (atEnd() || end - position > word.length()) {
            return false;
        }
        for (int i = position; i < end; i++) {
            int lower = bytes[i] >= 'A' && bytes[i] <= 'Z' ? bytes[i] | 0x20 : bytes[i];
            if (lower != word.charAt(i - position)) {
                return false;
            }
        }
        return true;
    }

    AsterismException malformed() {
        return new AsterismException(
                isTemporal() ? SqlState.INVALID_DATETIME_FORMAT : SqlState.INVALID_TEXT_REPRESENTATION,
                "%s is not a valid %s".formatted(quoted(), type));
    }

    AsterismException outOfRange() {
        return new AsterismException(
                isTemporal() ? SqlState.DATETIME_OUT_OF_RANGE : SqlState.NUMERIC_OUT_OF_RANGE,
                "%s is out of range for %s".formatted(quoted(), type));
    }

    AsterismException unsupported() {
        return AsterismException.unsupported("the %s value %s".formatted(type, quoted()));
    }

    private boolean isTemporal() {
        return switch (type.kind()) {
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, INTERVAL -> true;
            default -> false;
        };
    }

    private String quoted() {
        return ValueParser.quote(new String(bytes, start, Math.max(end, wholeEnd) - start, StandardCharsets.UTF_8));
    }

    private static boolean isSpace(byte value) {
        return value == ' ' || (value >= '\t' && value <= '\r');
    }
}
