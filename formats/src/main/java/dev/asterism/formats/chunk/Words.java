package dev.asterism.formats.chunk;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches bytes eight at a time. In a mask, only the lowest marked byte is sure to be a match. */
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private Words() {}

    public static long read(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    public static long repeat(int ascii) {
        return ONES * ascii;
    }

    /** Marks the bytes that equal those of a {@link #repeat}ed character. */
    public static long equal(long word, long repeated) {
        return below(word ^ repeated, ONES);
    }

    /** Marks the bytes that are less than those of a {@link #repeat}ed character. */
    public static long below(long word, long repeated) {
        return (word - repeated) & ~word & HIGH_BITS;
    }

    public static int firstMarked(long mask) {
        return Long.numberOfTrailingZeros(mask) >>> 3;
    }

    /** How many of a word's bytes, from its first on, are digits. */
    public static int digitCount(long word) {
        long values = word ^ repeat('0');
        return firstMarked((values | (values + repeat(0x80 - 10))) & HIGH_BITS);
    }

    /** The number that a word's first one to eight digits spell. Has no loop to mispredict. */
    public static long number(long word, int digits) {
        long values = (word ^ repeat('0')) << (Long.SIZE - Byte.SIZE * digits);
        long pairs = (values * 10 + (values >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFF_FFFFL;
    }

    /** Where either character first occurs, or {@code to}. The array must extend a word past {@code to}. */
    public static int indexOf(byte[] data, int from, int to, int first, int second) {
        long firsts = repeat(first);
        long seconds = repeat(second);
        for (int at = from; at < to; at += Long.BYTES) {
            long word = read(data, at);
            long mask = equal(word, firsts) | equal(word, seconds);
            if (mask != 0) {
                return Math.min(to, at + firstMarked(mask));
            }
        }
        return to;
    }
}
