package dev.asterism.executor.series;

import dev.asterism.executor.kernel.Arguments;
import dev.asterism.executor.kernel.SetKernel;
import dev.asterism.executor.scalar.number.Decimals;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.VectorBuilder;

/** A series of integers or short decimals, which ends rather than overflows. Without a step, it counts in ones. */
public final class IntegerSeries implements SetKernel {
    private final long one;
    private long next;
    private long stop;
    private long step;
    private boolean ended;

    public IntegerSeries(DataType type) {
        one = Decimals.powerOfTen(type.scale());
    }

    @Override
    public void start(Arguments arguments, int row) {
        next = arguments.longAt(0, row);
        stop = arguments.longAt(1, row);
        step = arguments.count() > 2 ? arguments.longAt(2, row) : one;
        if (step == 0) {
            throw zeroStep();
        }
        ended = step > 0 ? next > stop : next < stop;
    }

    @Override
    public int append(int room, VectorBuilder[] columns) {
        VectorBuilder out = columns[0];
        int count = 0;
        for (; count < room && !ended; count++) {
            out.appendLong(next);
            ended = Long.compareUnsigned(step > 0 ? stop - next : next - stop, step > 0 ? step : -step) < 0;
            next += step;
        }
        return count;
    }

    static AsterismException zeroStep() {
        return new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "the step of generate_series cannot be zero");
    }
}
