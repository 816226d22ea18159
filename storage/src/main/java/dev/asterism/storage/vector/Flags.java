package dev.asterism.storage.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Verdicts on rows, a byte of 0 or 1 for each, and their conversion to bitmaps and selections. For one thread.
 *
 * <p>A loop that appends the passing rows as it goes stores to an address that depends on what it just read, and the
 * processor then holds the next reads back. Writing all the flags first, and collecting them eight at a time, measured two
 * to three times as fast.
 */
public final class Flags {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Multiplying by this moves the low bit of each of eight bytes into the highest byte. */
    private static final long GATHER_BITS = 0x0102_0408_1020_4080L;

    private byte[] flags = {};
    private long[] bitmap = {};
    private int count;

    /** Returns an array in which the caller sets the first {@code count} flags. */
    public byte[] start(int count) {
        this.count = count;
        int words = Bitmaps.words(count);
        if (bitmap.length < words) {
            flags = new byte[words * Long.SIZE];
            bitmap = new long[words];
        }
        Arrays.fill(flags, count, words * Long.SIZE, (byte) 0);
        return flags;
    }

    /** The flags as bits, in an array that the next call overwrites. Words past the last flag's mean nothing. */
    public long[] bitmap() {
        byte[] bytes = flags;
        for (int word = 0, words = Bitmaps.words(count); word < words; word++) {
            long bits = 0;
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                bits |= ((long) LONGS.get(bytes, word * Long.SIZE + shift) * GATHER_BITS) >>> 56 << shift;
            }
            bitmap[word] = bits;
        }
        return bitmap;
    }

    /** Writes the positions of the set flags, ascending, and returns how many there are. */
    public int select(int[] out) {
        return Rows.of(bitmap(), count, out);
    }

    /** Keeps, in place, the entries whose flag is set, and returns how many they are. */
    public int keep(int[] entries) {
        long[] bits = bitmap();
        int kept = 0;
        for (int word = 0, words = Bitmaps.words(count); word < words; word++) {
            for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
                entries[kept++] = entries[word * Long.SIZE + Long.numberOfTrailingZeros(rest)];
            }
        }
        return kept;
    }
}
