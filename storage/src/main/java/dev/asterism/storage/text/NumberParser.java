package dev.asterism.storage.text;

import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.NumericBytes;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Reads numbers. The usual ones take one pass over their bytes; only long ones become strings. */
final class NumberParser {
    private static final int EXACT_DOUBLE_DIGITS = 15;
    private static final int LARGEST_EXPONENT = 1_000_000;
    private static final int LONGEST_DECIMAL = 2_000;
    private static final long[] POWERS_OF_TEN = java.util.stream.LongStream.iterate(1, power -> power * 10)
            .limit(DataType.MAX_SHORT_PRECISION + 1)
            .toArray();

    private final boolean negative;
    /** The digits without their point; meaningful while there are at most 18. */
    private long unscaled;
    /** How many digits follow the leading zeros. */
    private int digits;

    private int scale;

    private NumberParser(TextCursor text) {
        negative = text.takeMinus();
        int count = readDigits(text);
        if (text.take('.')) {
            scale = readDigits(text);
        }
        if (count + scale == 0) {
            throw text.malformed();
        }
        if (text.take('e') || text.take('E')) {
            int sign = text.takeMinus() ? -1 : 1;
            long exponent = text.unsigned();
            if (exponent > LARGEST_EXPONENT) {
                throw text.outOfRange();
            }
            scale -= sign * (int) exponent;
        }
        text.expectEnd();
    }

    static long integer(TextCursor text, DataType type) {
        boolean negative = text.takeMinus();
        if (!text.atDigit()) {
            throw text.malformed();
        }
        // Summed below zero, where there is room for the smallest value.
        long value = 0;
        while (text.atDigit()) {
            long next = value * 10 - (text.next() - '0');
            if (value < Long.MIN_VALUE / 10 || next > 0) {
                throw text.outOfRange();
            }
            value = next;
        }
        text.expectEnd();
        long smallest = switch (type.kind()) {
            case TINYINT -> Byte.MIN_VALUE;
            case SMALLINT -> Short.MIN_VALUE;
            case INTEGER -> Integer.MIN_VALUE;
            default -> Long.MIN_VALUE;
        };
        if (value < (negative ? smallest : smallest + 1)) {
            throw text.outOfRange();
        }
        return negative ? value : -value;
    }

    /** NaN or an infinity, if the text is one. Otherwise the cursor stays where it was. */
    private static @Nullable Double notFinite(TextCursor text) {
        int start = text.position();
        boolean negative = text.takeMinus();
        if (text.atLetter()) {
            if (text.restIs("inf") || text.restIs("infinity")) {
                return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            }
            if (text.restIs("nan")) {
                return Double.NaN;
            }
        }
        text.moveTo(start);
        return null;
    }

    static double floating(TextCursor text, DataType type) {
        Double special = notFinite(text);
        if (special != null) {
            return special;
        }
        int start = text.position();
        NumberParser number = new NumberParser(text);
        boolean real = type.kind() == TypeKind.REAL;
        if (!real && number.digits <= EXACT_DOUBLE_DIGITS && number.scale >= 0 && number.scale < POWERS_OF_TEN.length) {
            // Both operands are exact, so the quotient is correctly rounded.
            double magnitude = (double) number.unscaled / (double) POWERS_OF_TEN[number.scale];
            return number.negative ? -magnitude : magnitude;
        }
        text.moveTo(start);
        double value = real ? Float.parseFloat(text.rest()) : Double.parseDouble(text.rest());
        if (Double.isInfinite(value) || (value == 0 && number.digits > 0)) {
            throw text.outOfRange();
        }
        return value;
    }

    static void appendDecimal(TextCursor text, DataType type, VectorBuilder out) {
        if (text.restIs("nan")) {
            throw text.unsupported();
        }
        int start = text.position();
        NumberParser number = new NumberParser(text);
        int padding = type.scale() - number.scale;
        if (number.digits > LONGEST_DECIMAL || (number.digits > 0 && number.digits + padding > type.precision())) {
            throw text.outOfRange();
        }
        if (padding >= 0 && number.digits + padding <= DataType.MAX_SHORT_PRECISION) {
            long value = (number.negative ? -number.unscaled : number.unscaled) * POWERS_OF_TEN[padding];
            if (type.layout() == Layout.LONG) {
                out.appendLong(value);
            } else {
                out.appendWide(value >> 63, value);
            }
            return;
        }
        text.moveTo(start);
        BigDecimal value = number.digits == 0 || number.digits + padding < 0
                ? BigDecimal.ZERO
                : new BigDecimal(text.rest()).setScale(type.scale(), RoundingMode.HALF_UP);
        if (value.precision() > type.precision()) {
            throw text.outOfRange();
        }
        Values.append(type, value, out);
    }

    static void appendNumeric(TextCursor text, VectorBuilder out) {
        Double special = notFinite(text);
        if (special != null) {
            NumericBytes.append(special, out);
            return;
        }
        int start = text.position();
        NumberParser number = new NumberParser(text);
        if (number.scale > NumericBytes.MAX_SCALE
                || (number.digits > 0 && number.digits - number.scale > NumericBytes.MAX_WHOLE_DIGITS)) {
            throw text.outOfRange();
        }
        if (number.scale >= 0 && number.digits <= DataType.MAX_SHORT_PRECISION) {
            NumericBytes.append(number.negative ? -number.unscaled : number.unscaled, number.scale, out);
        } else {
            text.moveTo(start);
            NumericBytes.append(new BigDecimal(text.rest()), out);
        }
    }

    private int readDigits(TextCursor text) {
        int count = 0;
        for (; text.atDigit(); count++) {
            int digit = text.next() - '0';
            if (digits > 0 || digit != 0) {
                digits++;
                unscaled = unscaled * 10 + digit;
            }
        }
        return count;
    }
}
