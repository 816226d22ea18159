package dev.asterism.executor.accumulate;

import dev.asterism.executor.scalar.time.Intervals;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.ArrayType;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.vector.ArrayColumn;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.LongFunction;
import java.util.function.LongToIntFunction;

/**
 * A percentile of ordered rows whose first column is the value and whose second is the fraction, or an array of them.
 *
 * @param continuous whether it interpolates between two rows
 * @param type that of the result
 */
public record Percentile(boolean continuous, DataType type) {
    /** One row of a vector. */
    record Cell(FlatVector vector, int row) {}

    /** Appends the percentile of {@code count} rows, at least one, given the id of the row at each position. */
    public void append(RowBuffer rows, long count, LongToIntFunction idAt, VectorBuilder out) {
        append(cellOf(rows, 1, idAt.applyAsInt(0)), count, position -> cellOf(rows, 0, idAt.applyAsInt(position)), out);
    }

    /** Appends the percentile of {@code count} values, at least one, given the value at each position. */
    void append(Cell fractions, long count, LongFunction<Cell> valueAt, VectorBuilder out) {
        if (fractions.vector instanceof DoubleVector || fractions.vector.isNull(fractions.row)) {
            append(fractions.vector, fractions.row, count, valueAt, out);
            return;
        }
        FlatVector each = ArrayColumn.elementsOf(new ArrayType(DataType.DOUBLE), fractions.vector, fractions.row);
        VectorBuilder values = new VectorBuilder(ArrayType.elementOf(type).layout(), each.size());
        for (int i = 0; i < each.size(); i++) {
            append(each, i, count, valueAt, values);
        }
        ArrayColumn.append((ArrayType) type, values.build(), out);
    }

    private static Cell cellOf(RowBuffer rows, int column, int id) {
        return new Cell(rows.page(column, id), RowBuffer.place(id));
    }

    private void append(FlatVector fractions, int place, long count, LongFunction<Cell> valueAt, VectorBuilder out) {
        if (fractions.isNull(place)) {
            out.appendNull();
            return;
        }
        double fraction = ((DoubleVector) fractions).values()[place];
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new AsterismException(
                    SqlState.NUMERIC_OUT_OF_RANGE, "the fraction of a percentile must be between 0 and 1");
        }
        double position = continuous ? fraction * (count - 1) : Math.max(0, Math.ceil(fraction * count) - 1);
        long whole = (long) position;
        Cell lower = valueAt.apply(whole);
        if (position == whole) {
            out.append(lower.vector, lower.row);
        } else {
            Cell upper = valueAt.apply(whole + 1);
            interpolate(lower.vector, lower.row, upper.vector, upper.row, position - whole, out);
        }
    }

    private static void interpolate(
            FlatVector lower, int row, FlatVector upper, int upperRow, double weight, VectorBuilder out) {
        if (lower instanceof DoubleVector doubles) {
            double from = doubles.values()[row];
            double to = ((DoubleVector) upper).values()[upperRow];
            out.appendDouble(
                    Double.isFinite(to - from) ? from + weight * (to - from) : (1 - weight) * from + weight * to);
        } else if (lower instanceof LongVector times) {
            out.appendLong(betweenTimes(times.values()[row], ((LongVector) upper).values()[upperRow], weight));
        } else {
            Interval value = between(ValueOrder.interval(lower, row), ValueOrder.interval(upper, upperRow), weight);
            out.appendWide(value.high(), value.micros());
        }
    }

    private static long betweenTimes(long from, long to, double weight) {
        return TimeValues.isInfinite(from) ? from : TimeValues.isInfinite(to) ? to : between(from, to, weight);
    }

    private static long between(long from, long to, double weight) {
        BigDecimal span = BigDecimal.valueOf(to).subtract(BigDecimal.valueOf(from));
        return from
                + span.multiply(BigDecimal.valueOf(weight))
                        .setScale(0, RoundingMode.HALF_EVEN)
                        .longValue();
    }

    private static Interval between(Interval from, Interval to, double weight) {
        try {
            return Intervals.add(from, Intervals.multiply(Intervals.add(to, Intervals.negate(from)), weight));
        } catch (ArithmeticException e) {
            throw new AsterismException(SqlState.DATETIME_OUT_OF_RANGE, "a percentile of intervals is out of range", e);
        }
    }
}
