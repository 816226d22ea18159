package dev.asterism.executor.scalar.text;

import dev.asterism.storage.vector.BytesVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some bytes that every match of a pattern has. Looking for them in all the bytes of a vector at once is far quicker than
 * matching each value. Threads may share it.
 */
public final class Needle {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final int CASE_BIT = 0x20;

    /** A search may take this length times the text's, so the rest of a longer literal is left out. */
    private static final int LONGEST = 32;

    /** Set in every byte before it is compared. That finds each ASCII letter in both cases, and a few things more. */
    private final int ignored;

    private final byte[] bytes;

    private Needle(byte[] literal, boolean ignoresCase) {
        ignored = ignoresCase ? CASE_BIT : 0;
        bytes = Arrays.copyOf(literal, Math.min(literal.length, LONGEST));
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] |= (byte) ignored;
        }
    }

    /** Null for an empty literal. */
    public static @Nullable Needle of(byte[] literal) {
        return longer(null, literal, false);
    }

    /** The longer of a needle and one for a literal; null if there is neither. */
    static @Nullable Needle longer(@Nullable Needle known, byte[] literal, boolean ignoresCase) {
        return literal.length > (known == null ? 0 : known.length()) ? new Needle(literal, ignoresCase) : known;
    }

    int length() {
        return bytes.length;
    }

    /** Writes the rows that are not NULL and may have a match, and returns their number. */
    public int select(BytesVector texts, int[] rows) {
        byte[] data = texts.data();
        int[] offsets = texts.offsets();
        int end = offsets[texts.size()];
        int count = 0;
        int row = 0;
        for (int at = indexIn(data, offsets[0], end); at >= 0; at = indexIn(data, offsets[++row], end)) {
            while (offsets[row + 1] <= at) {
                row++;
            }
            if (at + bytes.length <= offsets[row + 1] && !texts.isNull(row)) {
                rows[count++] = row;
            }
        }
        return count;
    }

    /** The offset of the first occurrence, or -1. */
    int indexIn(byte[] text, int from, int to) {
        int lastStart = to - bytes.length;
        int lastWord = Math.min(lastStart, text.length - bytes.length - (Long.BYTES - 1));
        for (int at = nextLikely(text, from, lastWord); at <= lastStart; at = nextLikely(text, at + 1, lastWord)) {
            if (standsAt(text, at)) {
                return at;
            }
        }
        return -1;
    }

    /** Passes over the starts at which the first, the middle or the last byte differs, eight at a time. */
    private int nextLikely(byte[] text, int from, int lastWord) {
        int last = bytes.length - 1;
        int middle = last / 2;
        long firsts = EACH_BYTE * (bytes[0] & 0xFF);
        long middles = EACH_BYTE * (bytes[middle] & 0xFF);
        long lasts = EACH_BYTE * (bytes[last] & 0xFF);
        long compared = ~(EACH_BYTE * ignored);
        int at = from;
        for (; at <= lastWord; at += Long.BYTES) {
            long misses = compared
                    & (((long) LONGS.get(text, at) ^ firsts)
                            | ((long) LONGS.get(text, at + middle) ^ middles)
                            | ((long) LONGS.get(text, at + last) ^ lasts));
            long hits = (misses - EACH_BYTE) & ~misses & (EACH_BYTE << 7);
            if (hits != 0) {
                return at + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
            }
        }
        return at;
    }

    private boolean standsAt(byte[] text, int at) {
        int same = 0;
        while (same < bytes.length && (text[at + same] | ignored) == bytes[same]) {
            same++;
        }
        return same == bytes.length;
    }
}
