package dev.asterism.executor.scan;

import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.List;

/** Counts the rows of a block that are not deleted, on from those of the blocks before it. */
record RowPositions(long first, Segment segment, int block) implements ColumnSource {
    /** For each block of some segments, how many rows come before it. */
    static long[] ofBlocks(List<Segment> segments, int blockCount) {
        long[] firsts = new long[blockCount];
        long rows = 0;
        int next = 0;
        for (Segment segment : segments) {
            for (int block = 0; block < segment.blockCount(); block++) {
                firsts[next++] = rows;
                rows += segment.rowCount(block) - Bitmaps.count(segment.deleted(block));
            }
        }
        return firsts;
    }

    @Override
    public LongVector load() {
        long[] deleted = segment.deleted(block);
        long[] positions = new long[segment.rowCount(block)];
        long next = first;
        for (int row = 0; row < positions.length; row++) {
            positions[row] = next;
            next += deleted != null && Bitmaps.get(deleted, row) ? 0 : 1;
        }
        return new LongVector(positions, positions.length, null);
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return load().gather(rows, count);
    }
}
