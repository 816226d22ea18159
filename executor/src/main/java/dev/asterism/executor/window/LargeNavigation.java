package dev.asterism.executor.window;

import dev.asterism.executor.plan.AggregateCall;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.storage.type.Layout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** As {@link Navigation}, over a {@link LargePartition}. */
final class LargeNavigation {
    private static final long NO_ROW = -1;

    private final AggregateCall call;
    private final LargePartition partition;
    private final StoredColumn.Cursor values;
    private final StoredColumn.Cursor eligibleValues;

    /** For each row and for the end, the number of eligible rows before it; null when all are eligible. */
    private final @Nullable StoredColumn eligibleBefore;

    private final List<StoredColumn.Cursor> edgeCursors = new ArrayList<>();

    LargeNavigation(WindowCall window, LargePartition partition) {
        this.partition = partition;
        call = window.call();
        StoredColumn all = partition.evaluate(call.arguments().get(0));
        values = all.cursor();
        if (!window.ignoreNulls()) {
            eligibleValues = all.cursor();
            eligibleBefore = null;
            return;
        }
        StoredColumn present = partition.newColumn(call.type().layout());
        StoredColumn counts = partition.newColumn(Layout.LONG);
        StoredColumn.Cursor source = all.cursor();
        long[] count = {0};
        counts.next().appendLong(0);
        partition.forEachRow(row -> {
            if (!source.isNull(row)) {
                source.copy(row, present.next());
                count[0]++;
            }
            counts.next().appendLong(count[0]);
        });
        eligibleValues = present.finish().cursor();
        eligibleBefore = counts.finish();
    }

    /** {@code LAG} and {@code LEAD}. */
    void shift(StoredColumn out) {
        StoredColumn.Cursor offsets = argument(1);
        StoredColumn.Cursor defaults = argument(2);
        int direction = call.function().equals("lead") ? 1 : -1;
        long size = partition.size;
        partition.forEachRow(row -> {
            long distance = direction * Math.max(-size, Math.min(size, offsets == null ? 1 : offsets.longAt(row)));
            if (offsets != null && offsets.isNull(row)) {
                out.next().appendNull();
            } else if (distance == 0) {
                values.copy(row, out.next());
            } else {
                long found = distance > 0
                        ? nth(before(0, row + 1), before(1, size), distance)
                        : nth(0, before(0, row), distance);
                if (found == NO_ROW && defaults != null) {
                    defaults.copy(row, out.next());
                } else {
                    fetch(found, out);
                }
            }
        });
    }

    /** {@code FIRST_VALUE}, {@code LAST_VALUE} and {@code NTH_VALUE}. */
    void pick(FrameCursor frames, StoredColumn out) {
        StoredColumn.Cursor places = argument(1);
        long fixedPlace = call.function().equals("last_value") ? -1 : 1;
        partition.forEachRow(row -> {
            frames.moveTo(row);
            if (places == null) {
                fetch(nth(frames, fixedPlace), out);
            } else {
                fetch(places.isNull(row) ? NO_ROW : nth(frames, Navigation.checkPlace(places.longAt(row))), out);
            }
        });
    }

    private StoredColumn.@Nullable Cursor argument(int position) {
        return position < call.arguments().size()
                ? partition.evaluate(call.arguments().get(position)).cursor()
                : null;
    }

    /** The number of eligible rows before a row. Each edge, by its number, moves through the rows on its own. */
    private long before(int edge, long row) {
        if (eligibleBefore == null) {
            return row;
        }
        while (edgeCursors.size() <= edge) {
            edgeCursors.add(eligibleBefore.cursor());
        }
        return edgeCursors.get(edge).longAt(row);
    }

    /** The eligible row at a place in a range of them: 1 is the first, and -1 the last. */
    private static long nth(long from, long to, long place) {
        if (Math.abs(place) > to - from) {
            return NO_ROW;
        }
        return place > 0 ? from + place - 1 : to + place;
    }

    private long nth(FrameCursor frames, long place) {
        long left = place;
        for (int i = 0; i < frames.pieces; i++) {
            int piece = place > 0 ? i : frames.pieces - 1 - i;
            long from = before(2 * piece, frames.from[piece]);
            long to = before(2 * piece + 1, frames.to[piece]);
            long found = nth(from, to, left);
            if (found != NO_ROW) {
                return found;
            }
            left -= Long.signum(place) * (to - from);
        }
        return NO_ROW;
    }

    private void fetch(long eligibleRow, StoredColumn out) {
        if (eligibleRow == NO_ROW) {
            out.next().appendNull();
        } else {
            eligibleValues.copy(eligibleRow, out.next());
        }
    }
}
