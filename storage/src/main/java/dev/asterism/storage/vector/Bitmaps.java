package dev.asterism.storage.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One bit for each row, in {@code long} words. A null bitmap has no bit set. */
public final class Bitmaps {
    private Bitmaps() {}

    public static int words(int bits) {
        return (bits + 63) >>> 6;
    }

    public static long[] allocate(int bits) {
        return new long[words(bits)];
    }

    /** A bitmap with the first {@code bits} set, and no more. */
    public static long[] allSet(int bits) {
        long[] bitmap = allocate(bits);
        Arrays.fill(bitmap, -1);
        if (bits % Long.SIZE != 0) {
            bitmap[bitmap.length - 1] = (1L << bits) - 1;
        }
        return bitmap;
    }

    public static boolean get(long[] bitmap, int index) {
        return (bitmap[index >>> 6] & (1L << index)) != 0;
    }

    public static void set(long[] bitmap, int index) {
        bitmap[index >>> 6] |= 1L << index;
    }

    public static int count(long @Nullable [] bitmap) {
        int count = 0;
        if (bitmap != null) {
            for (long word : bitmap) {
                count += Long.bitCount(word);
            }
        }
        return count;
    }

    /** The union, which may be one of the arguments. */
    public static long @Nullable [] or(long @Nullable [] left, long @Nullable [] right, int bits) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        long[] union = allocate(bits);
        for (int i = 0; i < union.length; i++) {
            union[i] = left[i] | right[i];
        }
        return union;
    }

    /** The bits of the given rows, or null when none of them is set. */
    public static long @Nullable [] gather(long @Nullable [] bitmap, int[] rows, int count) {
        if (bitmap == null) {
            return null;
        }
        long[] gathered = allocate(count);
        long any = 0;
        for (int word = 0; word < gathered.length; word++) {
            long bits = 0;
            for (int i = word * Long.SIZE, end = Math.min(count, i + Long.SIZE); i < end; i++) {
                bits |= ((bitmap[rows[i] >>> 6] >>> rows[i]) & 1) << i;
            }
            gathered[word] = bits;
            any |= bits;
        }
        return any == 0 ? null : gathered;
    }
}
