package dev.asterism.formats.spelling;

import dev.asterism.storage.type.DataType;
import java.math.BigDecimal;

/** The values of a column that are numbers with one decimal mark. */
final class NumberProfile {
    /** Beyond this scale, numbers of a double's length are taken for printed doubles. */
    private static final int LARGEST_EXACT_SCALE = 9;

    private static final int DOUBLE_DIGITS = 17;
    private static final int EXACT_DOUBLE_DIGITS = 15;

    long count;
    /** How many are no numbers with the other mark. */
    long exclusive;

    boolean saysMore;
    boolean grouped;

    private int scale;
    private int significantDigits;
    private int longestInteger;
    private boolean exceedsLong;
    private boolean exceedsDouble;
    private boolean floating;
    private boolean doubtful;

    /** Adds a number of nothing but a sign and at most 18 digits, with perhaps a point among them. */
    void addPlain(int whole, int fraction) {
        count++;
        if (fraction == 0) {
            longestInteger = Math.max(longestInteger, whole);
        } else {
            scale = Math.max(scale, fraction);
            significantDigits = Math.max(significantDigits, whole + fraction);
        }
    }

    void add(WrittenNumber number) {
        count++;
        grouped |= number.grouped;
        saysMore |= number.saysMore;
        doubtful |= number.doubtful;
        floating |= number.hasExponent;
        BigDecimal value = new BigDecimal(number.plain());
        scale = Math.max(scale, number.fractionDigits);
        if (number.fractionDigits == 0 && !number.hasExponent) {
            longestInteger = Math.max(longestInteger, number.wholeDigits);
            exceedsLong |= value.unscaledValue().bitLength() >= Long.SIZE;
        } else {
            significantDigits = Math.max(significantDigits, value.precision());
        }
        if (number.hasExponent) {
            double rounded = value.doubleValue();
            exceedsDouble |= Double.isInfinite(rounded) || (rounded == 0 && value.signum() != 0);
        }
    }

    /** Adds NaN or an infinity. */
    void addSpecial() {
        count++;
        floating = true;
    }

    void merge(NumberProfile other) {
        count += other.count;
        exclusive += other.exclusive;
        grouped |= other.grouped;
        saysMore |= other.saysMore;
        scale = Math.max(scale, other.scale);
        significantDigits = Math.max(significantDigits, other.significantDigits);
        longestInteger = Math.max(longestInteger, other.longestInteger);
        exceedsLong |= other.exceedsLong;
        exceedsDouble |= other.exceedsDouble;
        floating |= other.floating;
        doubtful |= other.doubtful;
    }

    /** The type that holds every value with nothing lost, which may be text. */
    DataType type() {
        if (saysMore || exceedsDouble || (doubtful && scale == 0)) {
            return DataType.VARCHAR;
        }
        if (floating) {
            return longestInteger <= EXACT_DOUBLE_DIGITS ? DataType.DOUBLE : DataType.VARCHAR;
        }
        if (scale == 0) {
            return exceedsLong ? DataType.VARCHAR : DataType.BIGINT;
        }
        if (scale > LARGEST_EXACT_SCALE
                && significantDigits <= DOUBLE_DIGITS
                && longestInteger <= EXACT_DOUBLE_DIGITS) {
            return DataType.DOUBLE;
        }
        // A scale that fits this file would round the values of a later one.
        return DataType.NUMERIC;
    }
}
