package dev.asterism.executor.series;

import dev.asterism.executor.scalar.time.Timestamps;
import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.executor.sort.ValueOrder;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Interval;
import dev.asterism.storage.type.TypeKind;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Values;
import dev.asterism.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;

/** A series of any other type, in which each value is the one before plus the step, as SQL's {@code +} adds them. */
final class SteppedProgression implements Progression {
    private final DataType type;
    private final DataType stepType;
    private final ZoneClock clock;
    private FlatVector next;
    private FlatVector stop;
    private Object step = 0L;
    private int direction;
    private boolean ended = true;

    SteppedProgression(DataType type, DataType stepType, ZoneId zone) {
        this.type = type;
        this.stepType = stepType;
        clock = new ZoneClock(type.kind() == TypeKind.TIMESTAMP_TZ ? zone : ZoneOffset.UTC);
        next = Values.single(type, null);
        stop = next;
    }

    @Override
    public void start(FlatVector starts, FlatVector stops, FlatVector steps, int row) {
        int[] only = {row};
        next = starts.gather(only, 1);
        stop = stops.gather(only, 1);
        step = Objects.requireNonNull(Values.read(stepType, steps, row));
        if (step instanceof Interval interval) {
            if (TimeValues.isInfinite(((LongVector) next).values()[0])
                    || TimeValues.isInfinite(((LongVector) stop).values()[0])) {
                throw notFinite();
            }
            direction = ValueOrder.compareIntervals(interval, new Interval(0, 0, 0));
        } else if (step instanceof Double number) {
            requireFinite(number, ((DoubleVector) next).values()[0], ((DoubleVector) stop).values()[0]);
            direction = (int) Math.signum(number);
        } else {
            direction = ((BigDecimal) step).signum();
        }
        if (direction == 0) {
            throw Progression.zeroStep();
        }
        ended = isPastStop();
    }

    @Override
    public int append(int room, VectorBuilder out) {
        int count = 0;
        for (; count < room && !ended; count++) {
            out.append(next, 0);
            try {
                next = advance();
                ended = isPastStop();
            } catch (ArithmeticException | AsterismException beyondEveryStop) {
                ended = true;
            }
        }
        return count;
    }

    private boolean isPastStop() {
        return direction * Integer.signum(next.compare(0, stop, 0)) > 0;
    }

    private FlatVector advance() {
        Object value = Objects.requireNonNull(Values.read(type, next, 0));
        if (value instanceof BigDecimal decimal) {
            return Values.single(type, decimal.add((BigDecimal) step));
        }
        if (value instanceof Double number) {
            double sum = number + (Double) step;
            return Values.single(type, type.kind() == TypeKind.REAL ? (double) (float) sum : sum);
        }
        long micros = ((LongVector) next).values()[0];

        return new LongVector(new long[] {Timestamps.add(micros, (Interval) step, clock)}, 1, null);
    }

    private static void requireFinite(double step, double start, double stop) {
        if (!Double.isFinite(step) || !Double.isFinite(start) || !Double.isFinite(stop)) {
            throw notFinite();
        }
    }

    private static AsterismException notFinite() {
        return new AsterismException(
                SqlState.INVALID_PARAMETER_VALUE, "the arguments of generate_series must be finite");
    }
}
