package dev.asterism.executor.scalar.text;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.text.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Searches and cuts UTF-8 without decoding it. Ranges are {@code [from, to)}; a function that cuts returns the range of
 * its result, packed by {@link #range}.
 */
public final class ByteText {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

    private ByteText() {}

    public static long range(int from, int to) {
        return (long) from << 32 | to;
    }

    public static int from(long range) {
        return (int) (range >> 32);
    }

    public static int to(long range) {
        return (int) range;
    }

    public static boolean startsWith(byte[] text, int from, int to, byte[] part, int partFrom, int partTo) {
        int length = partTo - partFrom;
        return length <= to - from && Arrays.equals(text, from, from + length, part, partFrom, partTo);
    }

    /** The offset of a part's first occurrence, or -1. */
    public static int indexOf(byte[] text, int from, int to, byte[] part, int partFrom, int partTo) {
        int length = partTo - partFrom;
        if (length == 0) {
            return from;
        }
        byte first = part[partFrom];
        byte last = part[partTo - 1];
        int start = from;
        // Eight starts at a time: a byte of the word is zero where both the first and the last byte match.
        for (; start <= to - length && start + length + Long.BYTES - 1 <= text.length; start += Long.BYTES) {
            long misses = ((long) LONGS.get(text, start) ^ (EACH_BYTE * (first & 0xFF)))
                    | ((long) LONGS.get(text, start + length - 1) ^ (EACH_BYTE * (last & 0xFF)));
            for (long hits = (misses - EACH_BYTE) & ~misses & (EACH_BYTE << 7); hits != 0; hits &= hits - 1) {
                int at = start + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
                if (at <= to - length && Arrays.equals(text, at, at + length, part, partFrom, partTo)) {
                    return at;
                }
            }
        }
        for (; start <= to - length; start++) {
            if (text[start] == first
                    && text[start + length - 1] == last
                    && Arrays.equals(text, start, start + length, part, partFrom, partTo)) {
                return start;
            }
        }
        return -1;
    }

    /** The position of a part's first occurrence, or 0. */
    public static int position(byte[] text, int from, int to, byte[] part, int partFrom, int partTo) {
        int offset = indexOf(text, from, to, part, partFrom, partTo);
        return offset < 0 ? 0 : Utf8.length(text, from, offset) + 1;
    }

    public static long substring(byte[] text, int from, int to, long start, long length) {
        int first = Utf8.skip(text, from, to, Math.max(start, 1) - 1);
        return range(first, Utf8.skip(text, first, to, lengthFromOne(start, length)));
    }

    /** As {@link #substring}, counting bytes. */
    public static long subarray(int from, int to, long start, long length) {
        int first = from + (int) Math.min(Math.max(start, 1) - 1, to - from);
        return range(first, first + (int) Math.min(lengthFromOne(start, length), to - first));
    }

    /** With a negative count, all but so many of the last. */
    public static long left(byte[] text, int from, int to, long count) {
        return range(from, Utf8.skip(text, from, to, count < 0 ? Utf8.length(text, from, to) + count : count));
    }

    /** With a negative count, all but so many of the first. */
    public static long right(byte[] text, int from, int to, long count) {
        long skipped = count < 0 ? -Math.max(count, -Long.MAX_VALUE) : Utf8.length(text, from, to) - count;
        return range(Utf8.skip(text, from, to, skipped), to);
    }

    /** The offset of the first character that is not in a set. */
    public static int trimStart(byte[] text, int from, int to, byte[] set, int setFrom, int setTo) {
        int start = from;
        while (start < to) {
            int next = Utf8.skip(text, start, to, 1);
            if (indexOf(set, setFrom, setTo, text, start, next) < 0) {
                break;
            }
            start = next;
        }
        return start;
    }

    /** The offset after the last character that is not in a set. */
    public static int trimEnd(byte[] text, int from, int to, byte[] set, int setFrom, int setTo) {
        int end = to;
        while (end > from) {
            int previous = back(text, from, end, 1);
            if (indexOf(set, setFrom, setTo, text, previous, end) < 0) {
                break;
            }
            end = previous;
        }
        return end;
    }

    /** One of the fields between delimiters; a negative number counts from the end. */
    public static long splitPart(byte[] text, int from, int to, byte[] mark, int markFrom, int markTo, long field) {
        if (field == 0) {
            throw new AsterismException(SqlState.INVALID_PARAMETER_VALUE, "SPLIT_PART has no field 0");
        }
        int width = markTo - markFrom;
        if (width == 0) {
            return range(from, field == 1 || field == -1 ? to : from);
        }
        long wanted = field;
        if (field < 0) {
            wanted += 2;
            for (int at = from; (at = indexOf(text, at, to, mark, markFrom, markTo)) >= 0; at += width) {
                wanted++;
            }
        }
        for (int start = from; wanted > 0; wanted--) {
            int end = indexOf(text, start, to, mark, markFrom, markTo);
            if (wanted == 1) {
                return range(start, end < 0 ? to : end);
            }
            if (end < 0) {
                break;
            }
            start = end + width;
        }
        return range(from, from);
    }

    /** The offset so many code points before {@code to}, or -1 when there are fewer. */
    static int back(byte[] text, int from, int to, int codePoints) {
        int offset = to;
        for (int left = codePoints; left > 0; left -= Utf8.isContinuation(text[offset]) ? 0 : 1) {
            if (--offset < from) {
                return -1;
            }
        }
        return offset;
    }

    /** Positions before the first count against a substring's length. */
    private static long lengthFromOne(long start, long length) {
        if (length < 0) {
            throw new AsterismException(SqlState.SUBSTRING_ERROR, "a substring cannot have a negative length");
        }
        return start >= 1 ? length : Math.max(length + start, 1) - 1;
    }
}
