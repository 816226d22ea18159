package dev.asterism.storage.extent;

import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects the bounds of a column's blocks. They are exact, except that long text and binary is cut short. */
public final class BoundsBuilder {
    private final VectorBuilder minimums;
    private final VectorBuilder maximums;
    private final List<Integer> nullCounts = new ArrayList<>();

    public BoundsBuilder(Layout layout) {
        minimums = new VectorBuilder(layout, 1);
        maximums = new VectorBuilder(layout, 1);
    }

    /** Adds a block: the rows from {@code from} up to {@code to}. */
    public void add(FlatVector values, int from, int to) {
        if (values instanceof LongVector longs && !values.mayHaveNulls()) {
            addLongs(longs.values(), from, to);
            return;
        }
        int least = -1;
        int greatest = -1;
        int nullCount = 0;
        for (int row = from; row < to; row++) {
            if (values.isNull(row)) {
                nullCount++;
            } else if (least < 0) {
                least = row;
                greatest = row;
            } else if (values.compare(row, values, greatest) > 0) {
                greatest = row;
            } else if (values.compare(row, values, least) < 0) {
                least = row;
            }
        }
        addKnown(values, least, greatest, nullCount);
    }

    /** Adds a block whose extremes are these two rows; -1 when it holds only NULLs. */
    public void addKnown(FlatVector values, int least, int greatest, int nullCount) {
        nullCounts.add(nullCount);
        if (least < 0) {
            minimums.appendNull();
            maximums.appendNull();
        } else if (values instanceof BytesVector bytes) {
            int start = bytes.offsets()[least];
            minimums.appendBytes(bytes.data(), start, start + Math.min(bytes.length(least), BlockBounds.MAX_BYTES));
            addUpperBound(bytes, greatest);
        } else {
            minimums.append(values, least);
            maximums.append(values, greatest);
        }
    }

    long retainedBytes() {
        return minimums.retainedBytes() + maximums.retainedBytes();
    }

    /** The blocks so far. Later blocks do not change the result. */
    public BlockBounds build() {
        return of(minimums.build(), maximums.build(), nullCounts);
    }

    static BlockBounds of(FlatVector minimums, FlatVector maximums, List<Integer> nullCounts) {
        return new Bounds(minimums, maximums, List.copyOf(nullCounts));
    }

    /** A builder that goes on from the first blocks of other bounds. */
    public static BoundsBuilder continuing(BlockBounds bounds, int blocks) {
        BoundsBuilder builder = new BoundsBuilder(bounds.minimums().layout());
        builder.minimums.appendRange(bounds.minimums(), 0, blocks);
        builder.maximums.appendRange(bounds.maximums(), 0, blocks);
        for (int block = 0; block < blocks; block++) {
            builder.nullCounts.add(bounds.nullCount(block));
        }
        return builder;
    }

    private void addLongs(long[] values, int from, int to) {
        long minimum = Long.MAX_VALUE;
        long maximum = Long.MIN_VALUE;
        for (int row = from; row < to; row++) {
            minimum = Math.min(minimum, values[row]);
            maximum = Math.max(maximum, values[row]);
        }
        minimums.appendLong(minimum);
        maximums.appendLong(maximum);
        nullCounts.add(0);
    }

    /** A value that is cut short has its last byte raised, so that it stays above the whole. */
    private void addUpperBound(BytesVector bytes, int row) {
        if (bytes.length(row) <= BlockBounds.MAX_BYTES) {
            maximums.append(bytes, row);
            return;
        }
        int start = bytes.offsets()[row];
        byte[] prefix = Arrays.copyOfRange(bytes.data(), start, start + BlockBounds.MAX_BYTES);
        for (int last = prefix.length - 1; last >= 0; last--) {
            if (++prefix[last] != 0) {
                maximums.appendBytes(prefix, 0, last + 1);
                return;
            }
        }
        maximums.appendNull();
    }

    private record Bounds(FlatVector minimums, FlatVector maximums, List<Integer> nullCounts) implements BlockBounds {
        @Override
        public int nullCount(int block) {
            return nullCounts.get(block);
        }
    }
}
