package dev.asterism.executor.scalar.number;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** {@code WIDTH_BUCKET}: which of equally wide buckets holds a value, with 0 and one past the last for outliers. */
public final class Buckets {
    private Buckets() {}

    public static long of(BigDecimal value, BigDecimal first, BigDecimal last, long count) {
        int direction = last.compareTo(first);
        if (count <= 0) {
            throw invalid("needs a positive number of buckets");
        }
        if (direction == 0) {
            throw invalid("needs two different bounds");
        }
        if (value.compareTo(first) == -direction) {
            return 0;
        }
        if (value.compareTo(last) != -direction) {
            return Math.addExact(count, 1);
        }
        BigDecimal position = value.subtract(first).multiply(BigDecimal.valueOf(count));
        return position.divide(last.subtract(first), 0, RoundingMode.DOWN).longValue() + 1;
    }

    public static long of(double value, double first, double last, long count) {
        if (Double.isNaN(value) || !Double.isFinite(first) || !Double.isFinite(last)) {
            throw invalid("needs a number and finite bounds");
        }
        double finite = Math.max(-Double.MAX_VALUE, Math.min(value, Double.MAX_VALUE));
        return of(BigDecimal.valueOf(finite), BigDecimal.valueOf(first), BigDecimal.valueOf(last), count);
    }

    private static AsterismException invalid(String reason) {
        return new AsterismException(SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET, "WIDTH_BUCKET " + reason);
    }
}
