package dev.asterism.executor.window;

import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The functions that fetch another row's value. They count eligible rows: all of them, or under {@code IGNORE NULLS}
 * those with a value.
 */
final class Navigation {
    private static final int NO_ROW = -1;

    private final AggregateCall call;
    private final Partitions partitions;
    private final FlatVector values;

    /** For each row and for the end, the number of eligible rows before it; null when all are eligible. */
    private final int @Nullable [] eligibleBefore;

    private final int @Nullable [] eligibleRows;

    Navigation(WindowCall window, Partitions partitions) {
        call = window.call();
        this.partitions = partitions;
        values = partitions.evaluate(call.arguments().get(0));
        if (window.ignoreNulls() && values.mayHaveNulls()) {
            eligibleBefore = partitions.newInts(partitions.size + 1);
            eligibleRows = partitions.newInts(partitions.size);
            for (int row = 0; row < partitions.size; row++) {
                eligibleRows[eligibleBefore[row]] = row;
                eligibleBefore[row + 1] = eligibleBefore[row] + (values.isNull(row) ? 0 : 1);
            }
        } else {
            eligibleBefore = null;
            eligibleRows = null;
        }
    }

    /** {@code LAG} and {@code LEAD}. */
    FlatVector shift() {
        LongVector offsets = (LongVector) argument(1);
        FlatVector defaults = argument(2);
        int direction = call.function().equals("lead") ? 1 : -1;
        int[] sources = partitions.newInts(partitions.size);
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.bounds[partition];
            int end = partitions.bounds[partition + 1];
            for (int row = start; row < end; row++) {
                long offset = offsets == null ? 1 : offsets.values()[row];
                long distance = direction * Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, offset));
                if (offsets != null && offsets.isNull(row)) {
                    sources[row] = NO_ROW;
                } else if (distance == 0) {
                    sources[row] = row;
                } else {
                    int found = distance > 0 ? nth(row + 1, end, distance) : nth(start, row, distance);
                    sources[row] = found == NO_ROW && defaults != null ? partitions.size + row : found;
                }
            }
        }
        return fetch(defaults == null ? values : followedBy(defaults), sources);
    }

    /** {@code FIRST_VALUE}, {@code LAST_VALUE} and {@code NTH_VALUE}. */
    FlatVector pick(Frames frames) {
        LongVector places = (LongVector) argument(1);
        long fixedPlace = call.function().equals("last_value") ? -1 : 1;
        int[] sources = partitions.newInts(partitions.size);
        for (int row = 0; row < partitions.size; row++) {
            if (places == null) {
                sources[row] = nth(frames, frames.frameOfRow[row], fixedPlace);
            } else if (places.isNull(row)) {
                sources[row] = NO_ROW;
            } else {
                sources[row] = nth(frames, frames.frameOfRow[row], checkPlace(places.values()[row]));
            }
        }
        return fetch(values, sources);
    }

    static long checkPlace(long place) {
        if (place <= 0) {
            throw new AsterismException(
                    SqlState.INVALID_ARGUMENT_FOR_NTH_VALUE, "the argument of nth_value must be greater than zero");
        }
        return place;
    }

    private @Nullable FlatVector argument(int position) {
        return position < call.arguments().size()
                ? partitions.evaluate(call.arguments().get(position))
                : null;
    }

    private int before(int row) {
        return eligibleBefore == null ? row : eligibleBefore[row];
    }

    /** The eligible row at a place in a range: 1 is the first, and -1 the last. */
    private int nth(int from, int to, long place) {
        if (Math.abs(place) > before(to) - before(from)) {
            return NO_ROW;
        }
        int index = (int) (place > 0 ? before(from) + place - 1 : before(to) + place);
        return eligibleRows == null ? index : eligibleRows[index];
    }

    private int nth(Frames frames, int frame, long place) {
        long left = place;
        for (int i = 0; i < frames.pieces; i++) {
            int piece = place > 0 ? i : frames.pieces - 1 - i;
            int from = frames.from[piece][frame];
            int to = frames.to[piece][frame];
            int found = nth(from, to, left);
            if (found != NO_ROW) {
                return found;
            }
            left -= (long) Long.signum(place) * (before(to) - before(from));
        }
        return NO_ROW;
    }

    private FlatVector followedBy(FlatVector defaults) {
        partitions.reserve(values.retainedBytes() + defaults.retainedBytes());
        VectorBuilder both = new VectorBuilder(values.layout(), 2 * partitions.size);
        both.appendAll(values);
        both.appendAll(defaults);
        return both.build();
    }

    private FlatVector fetch(FlatVector source, int[] sources) {
        long[] missing = Bitmaps.allocate(partitions.size);
        for (int row = 0; row < partitions.size; row++) {
            if (sources[row] == NO_ROW) {
                Bitmaps.set(missing, row);
                sources[row] = row;
            }
        }
        FlatVector fetched = partitions.gather(source, sources);
        return Bitmaps.count(missing) == 0
                ? fetched
                : fetched.withNulls(Bitmaps.or(missing, fetched.nulls(), partitions.size));
    }
}
