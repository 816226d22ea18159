package dev.asterism.executor.series;

import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;

/** A series of integers or short decimals, which ends rather than overflows. */
final class IntegerProgression implements Progression {
    private long next;
    private long stop;
    private long step;
    private boolean ended;

    @Override
    public void start(FlatVector starts, FlatVector stops, FlatVector steps, int row) {
        next = ((LongVector) starts).values()[row];
        stop = ((LongVector) stops).values()[row];
        step = ((LongVector) steps).values()[row];
        if (step == 0) {
            throw Progression.zeroStep();
        }
        ended = step > 0 ? next > stop : next < stop;
    }

    @Override
    public int append(int room, VectorBuilder out) {
        int count = 0;
        for (; count < room && !ended; count++) {
            out.appendLong(next);
            ended = Long.compareUnsigned(step > 0 ? stop - next : next - stop, step > 0 ? step : -step) < 0;
            next += step;
        }
        return count;
    }
}
