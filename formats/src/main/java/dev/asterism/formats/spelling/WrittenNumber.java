package dev.asterism.formats.spelling;

import java.text.Normalizer;
import org.jspecify.annotations.Nullable;

/** A number as people write it: with thousands separators, a currency sign, or an accountant's minus. */
final class WrittenNumber {
    private static final String CURRENCIES = "$€£¥₹";
    private static final String OTHER_GROUPINGS = " \u00A0\u202F\u2009'’";
    private static final int LONGEST = 400;
    /** A whole number of this many digits after a plus is more likely a telephone's. */
    private static final int TELEPHONE_DIGITS = 7;

    private final StringBuilder plain = new StringBuilder();
    private String text;
    private int at;

    int wholeDigits;
    int fractionDigits;
    boolean hasExponent;
    /** Whether the point or the comma that is not the decimal mark separates thousands. */
    boolean grouped;
    /** Whether a number would lose something of the text: leading zeros, a telephone's plus, a currency. */
    boolean saysMore;
    /** Whether this is a number only among others, as {@code (1)}, {@code 12E3} and {@code 555 123} are. */
    boolean doubtful;

    private WrittenNumber(String text) {
        this.text = text;
    }

    /** Null unless the text, which has no space around it, is a number with that mark. */
    static @Nullable WrittenNumber of(String text, DecimalMark mark) {
        WrittenNumber number = new WrittenNumber(text);
        return text.length() <= LONGEST && number.read(mark) ? number : null;
    }

    /** The number as SQL text. */
    String plain() {
        return plain.toString();
    }

    private boolean read(DecimalMark mark) {
        if (text.chars().anyMatch(c -> c >= '０' && c <= '９')) {
            text = Normalizer.normalize(text, Normalizer.Form.NFKC);
        }
        skipCurrency();
        boolean bracketed = take("(");
        boolean plus = !bracketed && take("+");
        boolean negative = bracketed || (!plus && take("-−–"));
        skipCurrency();
        if (negative && !bracketed && saysMore && at == text.length()) {
            // Accountants write zero as a dash beside the currency sign.
            plain.append('0');
            wholeDigits = 1;
            return true;
        }
        if ((plus || negative) && (peek() == ' ' || peek() == '\u00A0')) {
            doubtful = true;
            skipSpaces();
        }
        boolean leadingZero = peek() == '0';
        if (!readWholePart(mark)) {
            return false;
        }
        if (peek() == mark.character) {
            at++;
            plain.append('.');
            fractionDigits = copyDigits();
            doubtful |= fractionDigits == 0;
        }
        if (wholeDigits + fractionDigits == 0 || !readExponent()) {
            return false;
        }
        skipCurrency();
        boolean trailingMinus = !negative && !plus && take("-");
        if (negative || trailingMinus) {
            plain.insert(0, '-');
        }
        doubtful |= bracketed || trailingMinus;
        saysMore |=
                (leadingZero && wholeDigits > 1) || (plus && fractionDigits == 0 && wholeDigits >= TELEPHONE_DIGITS);
        return (!bracketed || take(")")) && at == text.length();
    }

    /** Groups have three digits; in India those before the last have two. */
    private boolean readWholePart(DecimalMark mark) {
        int leading = copyDigits();
        wholeDigits = leading;
        char separator = peek();
        if (separator != mark.grouping && OTHER_GROUPINGS.indexOf(separator) < 0) {
            return true;
        }
        int groups = 0;
        int inner = 0;
        int last = 3;
        while (peek() == separator && at + 1 < text.length() && isDigit(text.charAt(at + 1))) {
            if (groups > 0) {
                if ((last != 3 && (last != 2 || separator != ',')) || (inner != 0 && inner != last)) {
                    return false;
                }
                inner = last;
            }
            at++;
            last = copyDigits();
            wholeDigits += last;
            groups++;
        }
        grouped = groups > 0 && separator == mark.grouping;
        // Four groups between points may be a network address.
        doubtful |= groups > 0 && (separator == ' ' || (separator == '.' && groups == 3));
        return groups == 0 || (leading >= 1 && leading <= (inner == 2 ? 2 : 3) && plain.charAt(0) != '0' && last == 3);
    }

    private boolean readExponent() {
        hasExponent = take("eE");
        if (!hasExponent) {
            return true;
        }
        plain.append('e');
        if (take("+-")) {
            plain.append(text.charAt(at - 1));
        } else {
            doubtful |= fractionDigits == 0;
        }
        int digits = copyDigits();
        return digits >= 1 && digits <= 3;
    }

    private void skipCurrency() {
        int start = at;
        skipSpaces();
        if (take(CURRENCIES)) {
            saysMore = true;
            skipSpaces();
        } else {
            at = start;
        }
    }

    private void skipSpaces() {
        while (peek() == ' ' || peek() == '\u00A0') {
            at++;
        }
    }

    private int copyDigits() {
        int start = at;
        while (isDigit(peek())) {
            at++;
        }
        plain.append(text, start, at);
        return at - start;
    }

    private boolean take(String anyOf) {
        boolean found = anyOf.indexOf(peek()) >= 0;
        at += found ? 1 : 0;
        return found;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\n';
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }
}
