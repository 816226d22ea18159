package dev.asterism.executor.window;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.VectorBuilder;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;

/** As {@link RangeSearch}, for one peer group of a {@link LargePartition} after another. */
final class StoredRangeSearch {
    private final FrameRule.Edge edge;
    private final ZoneId zone;
    private final DataType type;
    private final int direction;
    private final StoredColumn.Cursor own;
    private final StoredColumn.Cursor others;

    /** The rows that are not NULL. */
    private final long from;

    private final long to;

    /** Two, since the search looks both ways from a chunk's edge. The latest is first. */
    private final Deque<Pairing> pairings = new ArrayDeque<>();

    private long position;
    private long searchedGroup = -1;

    /** A target over one vector of two chunks: that of the current row, then that of the rows compared with it. */
    private record Pairing(StoredColumn.Chunk own, StoredColumn.Chunk other, RangeTarget target) {}

    StoredRangeSearch(FrameRule.Edge edge, ZoneId zone, LargePartition partition) {
        this.edge = edge;
        this.zone = zone;
        SortKey key = RangeSearch.keyOf(partition.node);
        type = partition.types.get(key.channel());
        direction = key.descending() ? -1 : 1;
        StoredColumn values = partition.evaluate(new Expression.Column(key.channel(), type));
        own = values.cursor();
        others = values.cursor();
        StoredColumn starts = partition.peerStarts();
        from = own.isNull(0) ? starts.cursor().longAt(1) : 0;
        to = own.isNull(partition.size - 1) ? starts.cursor().longAt(starts.size() - 2) : partition.size;
        position = from;
    }

    long position(PeerGroup peers) {
        long row = peers.from;
        if (row < from || row >= to) {
            return edge.isEnd() ? peers.to : peers.from;
        }
        if (peers.number != searchedGroup) {
            searchedGroup = peers.number;
            while (position < to && !isPast(position, row)) {
                position++;
            }
            while (position > from && isPast(position - 1, row)) {
                position--;
            }
        }
        return position;
    }

    /** Whether a row is at or after the edge of the current row's frame. */
    private boolean isPast(long other, long row) {
        Pairing pairing = pairing(other, row);
        pairing.target.aimFrom(pairing.own.place(row));
        int order = pairing.target.compare(pairing.own.values.size() + pairing.other.place(other));
        return direction * order >= (edge.isEnd() ? 1 : 0);
    }

    private Pairing pairing(long other, long row) {
        for (Pairing pairing : pairings) {
            if (pairing.own.has(row) && pairing.other.has(other)) {
                return pairing;
            }
        }
        StoredColumn.Chunk ownChunk = own.chunkAt(row);
        StoredColumn.Chunk otherChunk = others.chunkAt(other);
        VectorBuilder both = new VectorBuilder(type.layout(), ownChunk.values.size() + otherChunk.values.size());
        both.appendAll(ownChunk.values);
        both.appendAll(otherChunk.values);
        RangeTarget target = RangeTarget.of(type, both.build(), edge.offset(), direction * edge.sign(), zone);
        if (pairings.size() == 2) {
            pairings.removeLast();
        }
        pairings.push(new Pairing(ownChunk, otherChunk, target));
        return pairings.element();
    }
}
