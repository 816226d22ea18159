package dev.asterism.executor.kernel;

import dev.asterism.executor.scalar.time.ZoneClock;
import dev.asterism.storage.text.TimeValues;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.TypeKind;
import java.time.ZoneId;

/** Kernels over dates and times. */
public final class TimeKernels {
    private TimeKernels() {}

    /** Turns dates and zoned timestamps into timestamps; times and intervals already are microseconds. */
    static Kernel toLocal(DataType type, ZoneId zone) {
        if (type.kind() == TypeKind.TIMESTAMP_TZ) {
            ZoneClock clock = new ZoneClock(zone);
            return arguments -> Loops.toLocal(arguments, clock);
        }
        return type.kind() == TypeKind.DATE
                ? arguments -> Loops.multiplyBy(arguments, TimeValues.MICROS_PER_DAY)
                : arguments -> arguments.vector(0);
    }
}
