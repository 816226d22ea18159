package dev.asterism.storage.share;

import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.snapshot.Segment;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.FlatVector;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What one column of one extent or tail may hold. Like the bounds that it sums up, it may be loose.
 *
 * @param minimum a vector of one row, which is NULL when the bound is unknown or there are no values
 */
public record ColumnRange(FlatVector minimum, FlatVector maximum, boolean hasNulls, boolean hasValues) {
    static ColumnRange of(Segment segment, int columnId) {
        BlockBounds bounds = segment.bounds(columnId);
        int[] withValues = IntStream.range(0, segment.blockCount())
                .filter(block -> bounds.nullCount(block) < segment.rowCount(block))
                .toArray();
        return new ColumnRange(
                extreme(bounds.minimums(), withValues, -1),
                extreme(bounds.maximums(), withValues, 1),
                IntStream.range(0, segment.blockCount()).anyMatch(block -> bounds.nullCount(block) > 0),
                withValues.length > 0);
    }

    private static FlatVector extreme(FlatVector bounds, int[] blocks, int direction) {
        if (blocks.length == 0 || Arrays.stream(blocks).anyMatch(bounds::isNull)) {
            return ConstantVector.ofNull(bounds.layout(), 1).value();
        }
        int best = blocks[0];
        for (int block : blocks) {
            best = Integer.signum(bounds.compare(block, bounds, best)) == direction ? block : best;
        }
        return bounds.gather(new int[] {best}, 1);
    }
}
