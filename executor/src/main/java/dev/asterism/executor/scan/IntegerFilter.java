package dev.asterism.executor.scan;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.block.PlainBlock;
import dev.asterism.storage.vector.LongVector;

/** A condition on one column of the {@code LONG} layout that NULL never passes. Threads may share it. */
abstract class IntegerFilter implements BlockFilter {
    private final int channel;

    IntegerFilter(int channel) {
        this.channel = channel;
    }

    /** How many of the values in a range pass. */
    abstract Coverage coverage(long minimum, long maximum);

    /** Filters a block in its narrow form, or returns false to have it decoded. */
    abstract boolean applyNarrow(NarrowBlock block, BlockCursor cursor);

    /** Keeps, in place, each of the rows whose value passes; the values are in step with the rows. */
    abstract int select(long[] values, int[] rows, int count);

    final int channel() {
        return channel;
    }

    @Override
    public final Coverage coverage(BlockCursor cursor) {
        BlockBounds bounds = cursor.bounds(channel);
        int block = cursor.block();
        int nulls = bounds.nullCount(block);
        if (nulls == cursor.rowCount()) {
            return Coverage.NONE;
        }
        LongVector minimums = (LongVector) bounds.minimums();
        LongVector maximums = (LongVector) bounds.maximums();
        Coverage ofValues = coverage(
                minimums.isNull(block) ? Long.MIN_VALUE : minimums.values()[block],
                maximums.isNull(block) ? Long.MAX_VALUE : maximums.values()[block]);
        return ofValues == Coverage.ALL && nulls > 0 ? Coverage.SOME : ofValues;
    }

    @Override
    public final void apply(BlockCursor cursor) {
        Block block = cursor.read(channel);
        if (block instanceof NarrowBlock narrow) {
            if (applyNarrow(narrow, cursor)) {
                return;
            }
            cursor.selection().drop(narrow.nulls());
        } else {
            cursor.selection().drop(((PlainBlock) block).values().nulls());
        }
        long[] values = ((LongVector) cursor.gather(block)).values();
        cursor.selection().keep(select(values, cursor.selection().rows(), cursor.selected()));
    }
}
