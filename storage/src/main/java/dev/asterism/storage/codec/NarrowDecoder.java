package dev.asterism.storage.codec;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.vector.Bitmaps;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Decodes stored integers straight into the narrow form in which they are cached.
 *
 * <p>These loops run before the JIT compiler has optimized them, while the JVM counts every call and every branch. So they
 * call nothing, and take several values in each turn.
 */
public final class NarrowDecoder {
    /** So that the place of every bit fits an {@code int}. */
    private static final int MOST_ROWS = Integer.MAX_VALUE / Long.SIZE;

    private NarrowDecoder() {}

    /**
     * Null unless the vector has integers that are packed, or runs of those, and that spread over less than 2^31.
     *
     * @param greatest no value is larger
     */
    public static @Nullable NarrowBlock decode(byte[] encoded, long greatest) {
        ByteBuffer in = Framing.wrap(encoded);
        if (in.get() != VectorCodec.RAW || in.get() != VectorCodec.LONGS) {
            return null;
        }
        int size = in.getInt();
        long[] nulls = in.get() == 0 ? null : IntegerCodec.readWords(Bitmaps.words(size), in);
        nulls = Bitmaps.count(nulls) == 0 ? null : nulls;
        long[] starts = IntegerCodec.runStarts(size, in);
        IntegerCodec.Packing packing = IntegerCodec.packing(starts == null ? size : Bitmaps.count(starts), in);
        if (packing == null || packing.deltas() || packing.bits() >= Integer.SIZE || size > MOST_ROWS) {
            return null;
        }
        int bits = packing.bits();
        int count = packing.count();
        long base = packing.base();
        // Spare words let the loops read past a value's end without a branch.
        long[] words = new long[Bitmaps.words(count * bits) + 2];
        in.asLongBuffer().get(words, 0, words.length - 2);
        int widest = (int) ((1L << bits) - 1);
        int maxOffset = Long.compareUnsigned(greatest - base, widest) < 0 ? (int) (greatest - base) : widest;
        if (bits <= Byte.SIZE) {
            byte[] fields = unpackBytes(words, bits, count);
            byte[] offsets = starts == null ? fields : repeat(fields, starts, size);
            forEachNull(nulls, row -> offsets[row] = 0);
            return new NarrowBlock.OfBytes(base, maxOffset, offsets, nulls);
        }
        if (bits <= Character.SIZE) {
            char[] fields = unpackChars(words, bits, count);
            char[] offsets = starts == null ? fields : repeat(fields, starts, size);
            forEachNull(nulls, row -> offsets[row] = 0);
            return new NarrowBlock.OfChars(base, maxOffset, offsets, nulls);
        }
        int[] fields = unpackInts(words, bits, count);
        int[] offsets = starts == null ? fields : repeat(fields, starts, size);
        forEachNull(nulls, row -> offsets[row] = 0);
        return new NarrowBlock.OfInts(base, maxOffset, offsets, nulls);
    }

    private static void forEachNull(long @Nullable [] nulls, IntConsumer action) {
        for (int word = 0; nulls != null && word < nulls.length; word++) {
            for (long rest = nulls[word]; rest != 0; rest &= rest - 1) {
                action.accept(word * Long.SIZE + Long.numberOfTrailingZeros(rest));
            }
        }
    }

    private static int field(long[] words, int bits, int row) {
        int bit = row * bits;
        return (int) (((words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit)) & ((1L << bits) - 1));
    }

    private static byte[] unpackBytes(long[] words, int bits, int count) {
        byte[] offsets = new byte[count];
        long mask = (1L << bits) - 1;
        int row = 0;
        for (; row + 8 <= count; row += 8) {
            int bit = row * bits;
            long fields = (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
            offsets[row] = (byte) (fields & mask);
            offsets[row + 1] = (byte) ((fields >>> bits) & mask);
            offsets[row + 2] = (byte) ((fields >>> (2 * bits)) & mask);
            offsets[row + 3] = (byte) ((fields >>> (3 * bits)) & mask);
            offsets[row + 4] = (byte) ((fields >>> (4 * bits)) & mask);
            offsets[row + 5] = (byte) ((fields >>> (5 * bits)) & mask);
            offsets[row + 6] = (byte) ((fields >>> (6 * bits)) & mask);
            offsets[row + 7] = (byte) ((fields >>> (7 * bits)) & mask);
        }
        for (; row < count; row++) {
            offsets[row] = (byte) field(words, bits, row);
        }
        return offsets;
    }

    private static char[] unpackChars(long[] words, int bits, int count) {
        char[] offsets = new char[count];
        long mask = (1L << bits) - 1;
        int row = 0;
        for (; row + 8 <= count; row += 8) {
            int bit = row * bits;
            long fields = (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
            offsets[row] = (char) (fields & mask);
            offsets[row + 1] = (char) ((fields >>> bits) & mask);
            offsets[row + 2] = (char) ((fields >>> (2 * bits)) & mask);
            offsets[row + 3] = (char) ((fields >>> (3 * bits)) & mask);
            bit += 4 * bits;
            fields = (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
            offsets[row + 4] = (char) (fields & mask);
            offsets[row + 5] = (char) ((fields >>> bits) & mask);
            offsets[row + 6] = (char) ((fields >>> (2 * bits)) & mask);
            offsets[row + 7] = (char) ((fields >>> (3 * bits)) & mask);
        }
        for (; row < count; row++) {
            offsets[row] = (char) field(words, bits, row);
        }
        return offsets;
    }

    private static int[] unpackInts(long[] words, int bits, int count) {
        int[] offsets = new int[count];
        long mask = (1L << bits) - 1;
        int row = 0;
        for (; row + 4 <= count; row += 4) {
            int bit = row * bits;
            long fields = (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
            offsets[row] = (int) (fields & mask);
            offsets[row + 1] = (int) ((fields >>> bits) & mask);
            bit += 2 * bits;
            fields = (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
            offsets[row + 2] = (int) (fields & mask);
            offsets[row + 3] = (int) ((fields >>> bits) & mask);
        }
        for (; row < count; row++) {
            offsets[row] = field(words, bits, row);
        }
        return offsets;
    }

    private static byte[] repeat(byte[] heads, long[] starts, int count) {
        byte[] offsets = new byte[count];
        int run = -1;
        int row = 0;
        for (; row + 4 <= count; row += 4) {
            int next = (int) (starts[row >>> 6] >>> row);
            run += next & 1;
            offsets[row] = heads[run];
            run += (next >>> 1) & 1;
            offsets[row + 1] = heads[run];
            run += (next >>> 2) & 1;
            offsets[row + 2] = heads[run];
            run += (next >>> 3) & 1;
            offsets[row + 3] = heads[run];
        }
        for (; row < count; row++) {
            run += (int) (starts[row >>> 6] >>> row) & 1;
            offsets[row] = heads[run];
        }
        return offsets;
    }

    private static char[] repeat(char[] heads, long[] starts, int count) {
        char[] offsets = new char[count];
        int run = -1;
        int row = 0;
        for (; row + 4 <= count; row += 4) {
            int next = (int) (starts[row >>> 6] >>> row);
            run += next & 1;
            offsets[row] = heads[run];
            run += (next >>> 1) & 1;
            offsets[row + 1] = heads[run];
            run += (next >>> 2) & 1;
            offsets[row + 2] = heads[run];
            run += (next >>> 3) & 1;
            offsets[row + 3] = heads[run];
        }
        for (; row < count; row++) {
            run += (int) (starts[row >>> 6] >>> row) & 1;
            offsets[row] = heads[run];
        }
        return offsets;
    }

    private static int[] repeat(int[] heads, long[] starts, int count) {
        int[] offsets = new int[count];
        int run = -1;
        int row = 0;
        for (; row + 4 <= count; row += 4) {
            int next = (int) (starts[row >>> 6] >>> row);
            run += next & 1;
            offsets[row] = heads[run];
            run += (next >>> 1) & 1;
            offsets[row + 1] = heads[run];
            run += (next >>> 2) & 1;
            offsets[row + 2] = heads[run];
            run += (next >>> 3) & 1;
            offsets[row + 3] = heads[run];
        }
        for (; row < count; row++) {
            run += (int) (starts[row >>> 6] >>> row) & 1;
            offsets[row] = heads[run];
        }
        return offsets;
    }
}
