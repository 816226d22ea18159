package dev.asterism.executor.aggregate;

import dev.asterism.executor.fuse.Strip;
import dev.asterism.executor.pipeline.KeyCodes;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.executor.pipeline.StoredInput;
import dev.asterism.executor.pipeline.StoredInput.Joined;
import dev.asterism.executor.pipeline.StoredInput.Origin;
import dev.asterism.executor.pipeline.StoredRows;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One stored column's share of a slot number, for {@link BlockTotals}. Each of its values has a small position, and
 * position 0 is NULL. For one thread.
 */
abstract sealed class StoredAxis {
    private final int channel;
    private @Nullable NarrowBlock block;

    private StoredAxis(int channel) {
        this.channel = channel;
    }

    /** Null unless the column may have few values. */
    static @Nullable StoredAxis of(Origin origin, DataType type, StoredInput input, int maxWidth) {
        if (origin instanceof Joined joined) {
            return new OfKeys(origin.channel(), joined.dimension());
        }
        if (type.layout() == Layout.BYTES) {
            return new OfDictionary(origin.channel());
        }
        if (type.layout() != Layout.LONG) {
            return null;
        }
        LongSummaryStatistics range = input.scan().range(origin.channel());
        return range.getCount() > 0 && KeySet.isWithin(range.getMin(), range.getMax(), maxWidth)
                ? new OfRange(origin.channel(), range.getMin(), range.getMax())
                : null;
    }

    /** Whether this axis also tells the values of another column. */
    boolean serves(Origin origin) {
        return false;
    }

    /** Turns to a block; false if its values have no positions. */
    final boolean load(StoredRows rows) {
        block = numbers(rows.read(channel));
        return block != null;
    }

    /** Whether the block's positions mean other values than those before, until {@link #refit}. */
    boolean isStale() {
        return false;
    }

    void refit() {}

    /** The number of positions that the block needs. */
    int nextWidth() {
        return width();
    }

    abstract int width();

    /** Writes the position of each of a strip's rows. The other array is scratch space. */
    final void locate(Strip strip, int[] positions, int[] nullRows) {
        NarrowBlock numbers = Objects.requireNonNull(block);
        strip.read(numbers, positions);
        locate(numbers, positions, strip.count());
        for (int i = strip.find(numbers.nulls(), nullRows) - 1; i >= 0; i--) {
            positions[nullRows[i]] = 0;
        }
    }

    /** The values that some positions stand for. */
    abstract Vector values(Origin origin, int[] positions);

    abstract @Nullable NarrowBlock numbers(Block stored);

    /** Replaces offsets by positions. */
    abstract void locate(NarrowBlock numbers, int[] offsets, int count);

    private static void countFrom(long first, NarrowBlock numbers, int[] offsets, int count) {
        int shift = (int) (numbers.base() - first) + 1;
        for (int i = 0; i < count; i++) {
            offsets[i] += shift;
        }
    }

    private static long @Nullable [] nullsAt(int[] positions) {
        long[] nulls = null;
        for (int i = 0; i < positions.length; i++) {
            if (positions[i] == 0) {
                nulls = nulls == null ? Bitmaps.allocate(positions.length) : nulls;
                Bitmaps.set(nulls, i);
            }
        }
        return nulls;
    }

    /** Integers from a short range. */
    private static final class OfRange extends StoredAxis {
        private final long minimum;
        private final long maximum;

        OfRange(int channel, long minimum, long maximum) {
            super(channel);
            this.minimum = minimum;
            this.maximum = maximum;
        }

        @Override
        int width() {
            return (int) (maximum - minimum) + 2;
        }

        @Override
        @Nullable
        NarrowBlock numbers(Block stored) {
            return stored instanceof NarrowBlock narrow
                            && narrow.base() >= minimum
                            && narrow.base() <= maximum
                            && narrow.maxOffset() <= maximum - narrow.base()
                    ? narrow
                    : null;
        }

        @Override
        void locate(NarrowBlock numbers, int[] offsets, int count) {
            countFrom(minimum, numbers, offsets, count);
        }

        @Override
        Vector values(Origin origin, int[] positions) {
            long[] values = new long[positions.length];
            Arrays.setAll(values, i -> minimum + Math.max(0, positions[i] - 1));
            return new LongVector(values, values.length, nullsAt(positions));
        }
    }

    /** Text by its codes, which change from one extent to the next. */
    private static final class OfDictionary extends StoredAxis {
        /** Blocks that each have a dictionary of their own are left to become batches, unless it is this small. */
        private static final int FEW_ENTRIES = 128;

        private @Nullable BytesVector dictionary;
        private @Nullable BytesVector next;

        /** How many blocks in a row came with a new dictionary. */
        private int changes;

        OfDictionary(int channel) {
            super(channel);
        }

        @Override
        boolean isStale() {
            return !Objects.equals(next, dictionary);
        }

        @Override
        void refit() {
            dictionary = next;
        }

        @Override
        int nextWidth() {
            return next == null ? 1 : next.size() + 1;
        }

        @Override
        int width() {
            return dictionary == null ? 1 : dictionary.size() + 1;
        }

        @Override
        @Nullable
        NarrowBlock numbers(Block stored) {
            if (!(stored instanceof DictionaryBlock coded)) {
                return null;
            }
            changes = coded.dictionary().equals(next) ? 0 : changes + 1;
            next = coded.dictionary();
            return changes > 2 && next.size() > FEW_ENTRIES ? null : coded.codes();
        }

        @Override
        void locate(NarrowBlock numbers, int[] offsets, int count) {
            countFrom(0, numbers, offsets, count);
        }

        @Override
        Vector values(Origin origin, int[] positions) {
            int[] codes = new int[positions.length];
            Arrays.setAll(codes, i -> Math.max(0, positions[i] - 1));
            return new DictionaryVector(Objects.requireNonNull(dictionary), codes, codes.length, nullsAt(positions));
        }
    }

    /** The key of a dimension, whose position is the dimension's code for it. */
    private static final class OfKeys extends StoredAxis {
        private final KeyCodes dimension;

        OfKeys(int channel, KeyCodes dimension) {
            super(channel);
            this.dimension = dimension;
        }

        @Override
        boolean serves(Origin origin) {
            return origin instanceof Joined joined && joined.dimension().equals(dimension);
        }

        @Override
        int width() {
            return dimension.codeCount();
        }

        @Override
        @Nullable
        NarrowBlock numbers(Block stored) {
            return stored instanceof NarrowBlock narrow ? narrow : null;
        }

        @Override
        void locate(NarrowBlock numbers, int[] offsets, int count) {
            dimension.find(numbers, offsets, count);
        }

        @Override
        Vector values(Origin origin, int[] positions) {
            return new DictionaryVector(
                    dimension.column(((Joined) origin).column()), positions, positions.length, null);
        }
    }
}
