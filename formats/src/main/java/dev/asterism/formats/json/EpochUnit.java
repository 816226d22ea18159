package dev.asterism.formats.json;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.ValueFormatter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.LongVector;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.ZoneOffset;

/** What a number counts since 1970, where it stands for a date or a timestamp. */
enum EpochUnit {
    S(6),
    MS(3),
    US(0),
    NS(-3);

    /** Powers of ten from this unit to microseconds. */
    private final int digits;

    EpochUnit(int digits) {
        this.digits = digits;
    }

    /** The instant as SQL text, in UTC. */
    String timestamp(String number) {
        try {
            BigDecimal micros = new BigDecimal(number, MathContext.DECIMAL128).scaleByPowerOfTen(digits);
            // The exact conversion refuses a huge exponent before anything is computed with it.
            long whole = micros.scale() > 0 && micros.scale() < 2 * micros.precision()
                    ? micros.setScale(0, RoundingMode.HALF_UP).longValueExact()
                    : micros.longValueExact();
            return ValueFormatter.of(DataType.TIMESTAMP_TZ, ZoneOffset.UTC).format(LongVector.of(whole), 0);
        } catch (ArithmeticException | NumberFormatException outOfRange) {
            throw new AsterismException(
                    SqlState.DATETIME_OUT_OF_RANGE, "it is out of the range of timestamps", outOfRange);
        }
    }
}
