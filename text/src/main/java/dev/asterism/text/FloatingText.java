package dev.asterism.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The shortest decimal digits that read back as a given floating-point number. */
public final class FloatingText {
    private static final int REAL_DIGITS = 6;
    private static final int DOUBLE_DIGITS = 15;

    private FloatingText() {}

    /** The digits of a finite number. */
    public static BigDecimal shortest(double value, boolean real) {
        // Java 17 sometimes prints more digits than are needed, but never within those that the type always keeps.
        BigDecimal printed =
                new BigDecimal(real ? Float.toString((float) value) : Double.toString(value)).stripTrailingZeros();
        boolean subnormal = Math.abs(value) < (real ? Float.MIN_NORMAL : Double.MIN_NORMAL);
        int digits = subnormal ? 1 : real ? REAL_DIGITS : DOUBLE_DIGITS;
        if (printed.precision() <= digits) {
            return printed;
        }
        BigDecimal exact = new BigDecimal(value);
        while (true) {
            BigDecimal rounded = exact.round(new MathContext(digits++, RoundingMode.HALF_EVEN));
            if ((real ? Float.parseFloat(rounded.toString()) : Double.parseDouble(rounded.toString())) == value) {
                return rounded.stripTrailingZeros();
            }
        }
    }

    /** Plain digits, or an exponent for a number that is very large or small. */
    public static String format(double value, boolean real) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        BigDecimal digits = shortest(Math.abs(value), real);
        int exponent = digits.precision() - digits.scale() - 1;
        if (exponent >= -4 && exponent < (real ? REAL_DIGITS : DOUBLE_DIGITS)) {
            return sign + digits.toPlainString();
        }
        String mantissa = digits.scaleByPowerOfTen(-exponent).toPlainString();
        return sign
                + mantissa
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }
}
