package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.executor.scalar.number.Integers;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;

/** Holds results to the range of their declared type, which may be narrower than their vector's. */
public final class Ranges {
    private Ranges() {}

    /** Returns the values, in the type's layout, or throws {@link ArithmeticException}. */
    public static FlatVector check(FlatVector values, DataType type) {
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> {
                long largest = Long.MAX_VALUE >> (Long.SIZE - Integers.bits(type));
                yield within(asLongs(values), ~largest, largest);
            }
            case DECIMAL -> checkDecimals(values, type);
            case REAL -> Loops.doubleToReal(Arguments.of(values.size(), values));
            default -> values;
        };
    }

    /** Values that are known to fit an exact type and to have no high halves, in its layout. */
    static FlatVector inLayout(LongVector values, DataType type) {
        return type.layout() == Layout.WIDE
                ? new WideVector(null, values.values(), values.size(), values.nulls())
                : values;
    }

    private static FlatVector checkDecimals(FlatVector values, DataType type) {
        if (type.layout() == Layout.LONG) {
            long largest = Decimals.powerOfTen(type.precision()) - 1;
            return within(asLongs(values), -largest, largest);
        }
        if (!(values instanceof WideVector wide)) {
            return inLayout((LongVector) values, type);
        }
        long[] highs = wide.highs();
        for (int row = 0; highs != null && row < wide.size(); row++) {
            if (!Decimals.fits(highs[row], wide.lows()[row], type.precision()) && !wide.isNull(row)) {
                throw new ArithmeticException("too many digits");
            }
        }
        return wide;
    }

    private static LongVector asLongs(FlatVector values) {
        if (!(values instanceof WideVector wide)) {
            return (LongVector) values;
        }
        long[] highs = wide.highs();
        for (int row = 0; highs != null && row < wide.size(); row++) {
            if (highs[row] != wide.lows()[row] >> 63 && !wide.isNull(row)) {
                throw new ArithmeticException("long overflow");
            }
        }
        return new LongVector(wide.lows(), wide.size(), wide.nulls());
    }

    private static LongVector within(LongVector vector, long smallest, long largest) {
        long[] values = vector.values();
        int size = largest == Long.MAX_VALUE ? 0 : vector.size();
        for (int row = 0; row < size; row++) {
            if ((values[row] < smallest || values[row] > largest) && !vector.isNull(row)) {
                throw new ArithmeticException("out of range");
            }
        }
        return vector;
    }
}
