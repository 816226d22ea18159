package dev.asterism.executor.scalar.format;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** A template for numbers, such as {@code FM$999,990.00}. The point, the comma and the currency are those of the US. */
public final class NumberTemplate {
    private static final int ROMAN_WIDTH = 15;

    /** What a part of a template stands for. One spelling that begins another comes after it. */
    private enum Kind {
        DIGIT("9"),
        ZERO("0"),
        POINT(". D"),
        COMMA(", G"),
        CURRENCY("L"),
        SIGN_HERE("SG"),
        SIGN("S"),
        MINUS("MI"),
        PLUS("PL"),
        BRACKETS("PR"),
        ORDINAL("TH"),
        ROMAN("RN"),
        EXPONENT("EEEE"),
        SHIFT("V"),
        UNPADDED("FM"),
        IGNORED("B C"),
        TEXT("");

        private final String spellings;

        Kind(String spellings) {
            this.spellings = spellings;
        }
    }

    private record Part(Kind kind, String text) {
        boolean isDigit() {
            return kind == Kind.DIGIT || kind == Kind.ZERO;
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final Map<Kind, Part> present = new java.util.EnumMap<>(Kind.class);
    private int wholeDigits;
    private int fractionDigits;
    private int shift;
    /** The digits from this one on are written even when they are leading zeros. */
    private int firstZero = Integer.MAX_VALUE;
    /** How many digits of the fraction are written even when they are trailing zeros. */
    private int keptFractionDigits;
    /** Whether {@code S} comes after the digits. */
    private boolean trailingSign;

    private final String template;

    public NumberTemplate(String template) {
        this(template, Integer.MAX_VALUE);
    }

    /** Leaves out the places of the fraction after the first so many, and with none of them the point too. */
    private NumberTemplate(String template, int mostPlaces) {
        this.template = template;
        TemplateScanner scanner = new TemplateScanner(template);
        boolean inFraction = false;
        while (!scanner.atEnd()) {
            Part part = readPart(scanner);
            inFraction |= part.kind == Kind.POINT;
            if (inFraction && fractionDigits == mostPlaces && (part.isDigit() || part.kind == Kind.POINT)) {
                continue;
            }
            if (part.kind == Kind.POINT && (has(Kind.POINT) || has(Kind.SHIFT))) {
                throw new AsterismException(
                        SqlState.SYNTAX_ERROR, ValueParser.quote(template) + " has more than one decimal point");
            }
            count(part);
            parts.add(part);
            present.put(part.kind, part);
        }
    }

    /** Writes a finite floating-point number, rounding half to even, with no places beyond the digits that its type has. */
    public String format(double value, int significantDigits) {
        BigDecimal exact = new BigDecimal(value);
        if (has(Kind.EXPONENT)) {
            return format(exact.round(new MathContext(fractionDigits + 1, RoundingMode.HALF_EVEN)));
        }
        int whole =
                exact.movePointRight(shift).setScale(0, RoundingMode.HALF_EVEN).precision();
        int places = Math.max(0, Math.min(fractionDigits, significantDigits - whole));
        NumberTemplate fitting = places == fractionDigits ? this : new NumberTemplate(template, places);
        return fitting.format(exact.setScale(places + shift, RoundingMode.HALF_EVEN));
    }

    public String format(BigDecimal value) {
        if (has(Kind.ROMAN)) {
            return roman(value.setScale(0, RoundingMode.HALF_UP));
        }
        if (has(Kind.EXPONENT)) {
            return scientific(value);
        }
        BigDecimal rounded = value.movePointRight(shift).setScale(fractionDigits, RoundingMode.HALF_UP);
        String digits =
                rounded.signum() == 0 ? "" : rounded.unscaledValue().abs().toString();
        int width = wholeDigits + fractionDigits;
        boolean overflow = digits.length() > width;
        return write(overflow ? "#".repeat(width) : "0".repeat(width - digits.length()) + digits, rounded);
    }

    /** Reads the digits, the point and the sign wherever the template has room for them. */
    public BigDecimal parse(String text) {
        if (has(Kind.ROMAN) || has(Kind.EXPONENT)) {
            throw AsterismException.unsupported("reading a number by RN or EEEE");
        }
        StringBuilder digits = new StringBuilder();
        boolean negative = false;
        int whole = 0;
        int fraction = -1;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            negative |= next == '-' || (next == '<' && has(Kind.BRACKETS));
            if (next == '.' && fraction < 0) {
                fraction = 0;
                digits.append(next);
            } else if (next >= '0'
                    && next <= '9'
                    && (fraction < 0 ? whole++ < wholeDigits : fraction++ < fractionDigits)) {
                digits.append(next);
            }
        }
        if (digits.chars().noneMatch(Character::isDigit)) {
            throw new AsterismException(
                    SqlState.INVALID_TEXT_REPRESENTATION, ValueParser.quote(text) + " is not a number");
        }
        BigDecimal value = new BigDecimal(digits.toString()).movePointLeft(shift);
        return negative ? value.negate() : value;
    }

    private static Part readPart(TemplateScanner scanner) {
        for (Kind kind : Kind.values()) {
            for (String spelling : kind.spellings.split(" ", -1)) {
                String written = spelling.isEmpty() ? null : scanner.take(spelling);
                if (written != null) {
                    return new Part(kind, written);
                }
            }
        }
        return new Part(Kind.TEXT, scanner.takeText());
    }

    private void count(Part part) {
        trailingSign |= part.kind == Kind.SIGN && wholeDigits + fractionDigits > 0;
        if (part.isDigit() && has(Kind.POINT)) {
            fractionDigits++;
            keptFractionDigits = part.kind == Kind.ZERO ? fractionDigits : keptFractionDigits;
        } else if (part.isDigit()) {
            firstZero = part.kind == Kind.ZERO ? Math.min(firstZero, wholeDigits) : firstZero;
            wholeDigits++;
            shift += has(Kind.SHIFT) ? 1 : 0;
        }
    }

    /** The digits fill every place of the template. */
    private String write(String digits, BigDecimal value) {
        boolean negative = value.signum() < 0;
        String blank = has(Kind.UNPADDED) ? "" : " ";
        int end = digits.length();
        while (has(Kind.UNPADDED) && end > wholeDigits + keptFractionDigits && digits.charAt(end - 1) == '0') {
            end--;
        }
        int start = 0;
        // A number that has no fraction to show keeps its last zero.
        int lastBlank = Math.min(firstZero, end > wholeDigits ? wholeDigits : wholeDigits - 1);
        while (start < lastBlank && digits.charAt(start) == '0') {
            start++;
        }
        StringBuilder text = new StringBuilder();
        boolean begun = false;
        int place = 0;
        for (Part part : parts) {
            if (!begun && (part.kind == Kind.POINT || (part.isDigit() && place >= start))) {
                text.append(leadingSign(negative, blank));
                begun = true;
            }
            if (part.isDigit()) {
                text.append(place < start || place >= end ? blank : digits.charAt(place));
                text.append(++place == digits.length() ? closingSign(negative, blank) : "");
            } else {
                text.append(symbol(part, value, begun, blank));
            }
        }
        return text.toString();
    }

    private String symbol(Part part, BigDecimal value, boolean begun, String blank) {
        boolean negative = value.signum() < 0;
        return switch (part.kind) {
            case POINT -> ".";
            case COMMA -> begun ? "," : blank;
            case CURRENCY -> "$";
            case SIGN_HERE -> negative ? "-" : "+";
            case MINUS -> negative ? "-" : blank;
            case PLUS -> negative ? blank : "+";
            case ORDINAL ->
                negative || has(Kind.POINT) || value.precision() > wholeDigits
                        ? ""
                        : Numerals.inCaseOf(
                                part.text,
                                Numerals.ordinalSuffix(
                                        value.remainder(BigDecimal.valueOf(100)).longValue()));
            case TEXT -> part.text;
            default -> "";
        };
    }

    private String leadingSign(boolean negative, String blank) {
        if (has(Kind.SIGN)) {
            return trailingSign ? "" : negative ? "-" : "+";
        }
        if (has(Kind.MINUS) || has(Kind.SIGN_HERE)) {
            return "";
        }
        return !negative ? blank : has(Kind.BRACKETS) ? "<" : "-";
    }

    private String closingSign(boolean negative, String blank) {
        if (trailingSign) {
            return negative ? "-" : "+";
        }
        return !has(Kind.BRACKETS) ? "" : negative ? ">" : blank;
    }

    private String roman(BigDecimal value) {
        if (value.signum() <= 0 || value.compareTo(BigDecimal.valueOf(Numerals.LARGEST_ROMAN)) > 0) {
            return "#".repeat(ROMAN_WIDTH);
        }
        String keyword = Objects.requireNonNull(present.get(Kind.ROMAN)).text;
        String letters = Numerals.inCaseOf(keyword, Numerals.roman(value.longValue()));
        return " ".repeat(has(Kind.UNPADDED) ? 0 : ROMAN_WIDTH - letters.length()) + letters;
    }

    private String scientific(BigDecimal value) {
        BigDecimal rounded = value.round(new MathContext(fractionDigits + 1));
        int exponent = rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
        String mantissa =
                rounded.scaleByPowerOfTen(-exponent).setScale(fractionDigits).toPlainString();
        return String.format(Locale.ROOT, "%s%se%+03d", value.signum() < 0 ? "" : " ", mantissa, exponent);
    }

    private boolean has(Kind kind) {
        return present.containsKey(kind);
    }
}
