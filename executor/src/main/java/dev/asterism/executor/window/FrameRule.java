package dev.asterism.executor.window;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.plan.WindowCall;
import dev.asterism.executor.plan.WindowCall.BoundKind;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.type.Interval;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;

/** A call's frame clause with the values of its offsets. */
final class FrameRule {
    /** Beyond any partition, and safe to add to a position. */
    private static final double MAX_DISTANCE = 0x1p61;

    final WindowCall call;
    final ZoneId zone;
    final Edge start;
    final Edge end;

    /**
     * One end of a frame.
     *
     * @param offset an {@link Interval}, a {@code Double} or a {@code BigDecimal} that is not negative
     */
    record Edge(BoundKind kind, Object offset, boolean isEnd) {
        /** The direction of the offset in the order. */
        int sign() {
            return kind == BoundKind.PRECEDING ? -1 : 1;
        }
    }

    FrameRule(WindowCall call, EvaluationContext context) {
        this.call = call;
        zone = context.timeZone();
        start = new Edge(call.start().kind(), offset(call.start(), "starting", context), false);
        end = new Edge(call.end().kind(), offset(call.end(), "ending", context), true);
    }

    Frames frames(Partitions partitions) {
        int[] starts = positions(start, partitions);
        int[] ends = positions(end, partitions);
        Arrays.setAll(ends, row -> Math.max(starts[row], ends[row]));
        return call.exclusion() == WindowCall.Exclusion.NO_OTHERS
                ? new Frames(new int[][] {starts}, new int[][] {ends}, partitions)
                : exclude(starts, ends, partitions);
    }

    private static Object offset(WindowCall.Bound bound, String which, EvaluationContext context) {
        if (bound.offset() == null) {
            return BigDecimal.ZERO;
        }
        Object value = Evaluators.constant(bound.offset(), context);
        if (value == null) {
            throw new AsterismException(
                    SqlState.NULL_VALUE_NOT_ALLOWED, "a frame's %s offset must not be NULL".formatted(which));
        }
        Object offset = value instanceof Long whole ? BigDecimal.valueOf(whole) : value;
        boolean valid = (offset instanceof Interval interval && interval.spanDays() >= 0)
                || (offset instanceof Double number && number >= 0)
                || (offset instanceof BigDecimal decimal && decimal.signum() >= 0);
        if (!valid) {
            throw new AsterismException(
                    SqlState.INVALID_FRAME_OFFSET,
                    "a frame's %s offset must be a number or an interval that is not negative".formatted(which));
        }
        return offset;
    }

    /** For each row, its frame's first row, or the row after its last. */
    private int[] positions(Edge edge, Partitions partitions) {
        int[] positions = partitions.newInts(partitions.size);
        if (edge.kind == BoundKind.UNBOUNDED_PRECEDING || edge.kind == BoundKind.UNBOUNDED_FOLLOWING) {
            int[] bounds = partitions.bounds;
            for (int i = 0; i < partitions.count(); i++) {
                Arrays.fill(
                        positions,
                        bounds[i],
                        bounds[i + 1],
                        bounds[edge.kind == BoundKind.UNBOUNDED_PRECEDING ? i : i + 1]);
            }
        } else if (call.unit() == WindowCall.Unit.ROWS) {
            countRows(distance(edge), partitions, positions);
        } else if (call.unit() == WindowCall.Unit.GROUPS || edge.kind == BoundKind.CURRENT_ROW) {
            countGroups(distance(edge), partitions, positions);
        } else {
            RangeSearch.positions(edge, zone, partitions, positions);
        }
        return positions;
    }

    /** From the start of the current row or group to the edge, in rows or groups. */
    static long distance(Edge edge) {
        if (!(edge.offset instanceof Number number)) {
            throw new AsterismException(
                    SqlState.DATATYPE_MISMATCH, "the offset of a ROWS or GROUPS frame must be a number");
        }
        return edge.sign() * Math.round(Math.min(MAX_DISTANCE, number.doubleValue())) + (edge.isEnd ? 1 : 0);
    }

    private static void countRows(long distance, Partitions partitions, int[] positions) {
        for (int partition = 0; partition < partitions.count(); partition++) {
            int first = partitions.bounds[partition];
            int last = partitions.bounds[partition + 1];
            for (int row = first; row < last; row++) {
                positions[row] = (int) Math.max(first, Math.min(last, row + distance));
            }
        }
    }

    private static void countGroups(long distance, Partitions partitions, int[] positions) {
        int[] peers = partitions.peerBounds();
        for (int partition = 0, first = 0; partition < partitions.count(); partition++) {
            int last = first;
            while (peers[last] < partitions.bounds[partition + 1]) {
                last++;
            }
            for (int group = first; group < last; group++) {
                int edge = (int) Math.max(first, Math.min(last, group + distance));
                Arrays.fill(positions, peers[group], peers[group + 1], peers[edge]);
            }
            first = last;
        }
    }

    /** The rows before the excluded ones, the current row if only its ties are excluded, and the rows after. */
    private Frames exclude(int[] starts, int[] ends, Partitions partitions) {
        int[] gapStarts = partitions.newInts(partitions.size);
        int[] gapEnds = partitions.newInts(partitions.size);
        if (call.exclusion() == WindowCall.Exclusion.CURRENT_ROW) {
            countRows(0, partitions, gapStarts);
            countRows(1, partitions, gapEnds);
        } else {
            countGroups(0, partitions, gapStarts);
            countGroups(1, partitions, gapEnds);
        }
        Arrays.setAll(gapStarts, row -> Math.max(starts[row], Math.min(ends[row], gapStarts[row])));
        Arrays.setAll(gapEnds, row -> Math.max(starts[row], Math.min(ends[row], gapEnds[row])));
        if (call.exclusion() != WindowCall.Exclusion.TIES) {
            return new Frames(new int[][] {starts, gapEnds}, new int[][] {gapStarts, ends}, partitions);
        }
        int[] ownStarts = partitions.newInts(partitions.size);
        int[] ownEnds = partitions.newInts(partitions.size);
        Arrays.setAll(ownStarts, row -> Math.max(starts[row], Math.min(ends[row], row)));
        Arrays.setAll(ownEnds, row -> Math.max(starts[row], Math.min(ends[row], row + 1)));
        return new Frames(new int[][] {starts, ownStarts, gapEnds}, new int[][] {gapStarts, ownEnds, ends}, partitions);
    }
}
