package dev.asterism.executor.window;

import dev.asterism.executor.plan.WindowCall;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The frame of each row of a {@link LargePartition} in turn, in pieces as {@link Frames} has them. */
final class FrameCursor {
    final int pieces;
    final long[] from;
    final long[] to;

    private final LargePartition partition;
    private final WindowCall.Exclusion exclusion;
    private final LongUnaryOperator start;
    private final LongUnaryOperator end;
    private @Nullable PeerGroup peers;

    FrameCursor(FrameRule rule, LargePartition partition) {
        this.partition = partition;
        exclusion = rule.call.exclusion();
        pieces = switch (exclusion) {
            case NO_OTHERS -> 1;
            case CURRENT_ROW, GROUP -> 2;
            case TIES -> 3;
        };
        from = new long[pieces];
        to = new long[pieces];
        start = edge(rule.start, rule);
        end = edge(rule.end, rule);
    }

    /** Sets the pieces for a row, which is not before the last one. */
    void moveTo(long row) {
        long first = start.applyAsLong(row);
        long last = Math.max(first, end.applyAsLong(row));
        from[0] = first;
        to[pieces - 1] = last;
        if (pieces > 1) {
            boolean ownRowOnly = exclusion == WindowCall.Exclusion.CURRENT_ROW;
            to[0] = clamp(ownRowOnly ? row : peersOf(row).from, first, last);
            from[pieces - 1] = clamp(ownRowOnly ? row + 1 : peersOf(row).to, first, last);
        }
        if (pieces > 2) {
            from[1] = clamp(row, first, last);
            to[1] = clamp(row + 1, first, last);
        }
    }

    /** For each row, its frame's first row, or the row after its last. */
    private LongUnaryOperator edge(FrameRule.Edge edge, FrameRule rule) {
        if (edge.kind() == WindowCall.BoundKind.UNBOUNDED_PRECEDING) {
            return row -> 0;
        }
        if (edge.kind() == WindowCall.BoundKind.UNBOUNDED_FOLLOWING) {
            return row -> partition.size;
        }
        if (rule.call.unit() == WindowCall.Unit.ROWS) {
            long distance = FrameRule.distance(edge);
            return row -> clamp(row + distance, 0, partition.size);
        }
        if (rule.call.unit() == WindowCall.Unit.GROUPS || edge.kind() == WindowCall.BoundKind.CURRENT_ROW) {
            long distance = FrameRule.distance(edge);
            StoredColumn.Cursor starts = partition.peerStarts().cursor();
            long groups = partition.peerStarts().size() - 1;
            return row -> starts.longAt(clamp(peersOf(row).number + distance, 0, groups));
        }
        StoredRangeSearch search = new StoredRangeSearch(edge, rule.zone, partition);
        return row -> search.position(peersOf(row));
    }

    private PeerGroup peersOf(long row) {
        if (peers == null) {
            peers = new PeerGroup(partition.peerStarts());
        }
        peers.moveTo(row);
        return peers;
    }

    private static long clamp(long value, long least, long most) {
        return Math.max(least, Math.min(most, value));
    }
}
