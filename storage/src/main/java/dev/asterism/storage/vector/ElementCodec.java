package dev.asterism.storage.vector;

import dev.asterism.storage.type.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * How the values of one type are packed into an array or a row, which is its elements end to end and nothing else. The
 * bytes of two arrays therefore order as their elements do, and joining the bytes joins the arrays. This is stored.
 *
 * <p>An element starts with a byte that is 1 for a value and 2 for NULL. A number follows in big-endian order with its
 * sign bit flipped, and a negative double with all its bits flipped; for a NULL it is zeros. Text and other bytes end
 * with a 0, and have 1 1 for a 0 and 1 2 for a 1; a NULL has none of that.
 */
public enum ElementCodec {
    /** A boolean, a date, or an integer up to {@code INTEGER}. */
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    DOUBLE(Long.BYTES),
    WIDE(2 * Long.BYTES),
    BYTES(0);

    static final byte PRESENT = 1;
    static final byte ABSENT = 2;
    static final byte END = 0;
    static final byte ESCAPE = 1;
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101_0101_0101_0101L;

    /** The bytes of an element, or of a NULL where elements differ in size. */
    public final int stride;

    ElementCodec(int valueBytes) {
        stride = 1 + valueBytes;
    }

    public static ElementCodec of(DataType element) {
        return switch (element.layout()) {
            case LONG ->
                switch (element.kind()) {
                    case BOOLEAN, TINYINT, SMALLINT, INTEGER, DATE -> INT;
                    default -> LONG;
                };
            case DOUBLE -> DOUBLE;
            case WIDE -> WIDE;
            case BYTES -> BYTES;
        };
    }

    /** How many elements {@code data[from..to)} holds. */
    public int count(byte[] data, int from, int to) {
        if (this != BYTES) {
            return (to - from) / stride;
        }
        int count = 0;
        for (int at = from; at < to; at = endOfBytes(data, at)) {
            count++;
        }
        return count;
    }

    /** The offset after so many elements, or {@code to} when there are fewer. */
    public int skip(byte[] data, int from, int to, long elements) {
        if (this != BYTES) {
            return (int) Math.min(to, from + Math.min(elements, to) * stride);
        }
        int at = from;
        for (long left = elements; left > 0 && at < to; left--) {
            at = endOfBytes(data, at);
        }
        return at;
    }

    /** Appends the elements of {@code data[from..to)}, but at most {@code limit}, and returns the offset after them. */
    public int read(byte[] data, int from, int to, int limit, VectorBuilder out) {
        if (this == INT || this == LONG) {
            return readIntegers(data, from, to, limit, out);
        }
        int at = this == BYTES && to - from <= limit ? readPlainBytes(data, from, to, out) : from;
        for (int left = limit; left > 0 && at < to; left--) {
            if (data[at] == ABSENT) {
                out.appendNull();

            } else if (this == BYTES) {
                at = readBytes(data, at + 1, out);
            } else if (this == DOUBLE) {
                out.appendDouble(Double.longBitsToDouble(flipNegative(longAt(data, at + 1))));
            } else {
                out.appendWide(longAt(data, at + 1), (long) LONGS.get(data, at + 1 + Long.BYTES));
            }
            at += stride;
        }
        return at;
    }

    /** Reads every slot as if it had a value, and looks for the NULLs only if one came by. */
    private int readIntegers(byte[] data, int from, int to, int limit, VectorBuilder out) {
        int count = Math.min(limit, this == INT ? (to - from) / (1 + Integer.BYTES) : (to - from) / (1 + Long.BYTES));
        int first = out.size();
        long[] values = out.extendLongs(count);
        int marks = 0;
        // A loop for each width has a constant stride, and so is unrolled without range checks.
        if (this == INT) {
            for (int i = 0; i < count; i++) {
                int at = from + (1 + Integer.BYTES) * i;
                marks |= data[at];
                values[first + i] = (int) INTS.get(data, at + 1) ^ Integer.MIN_VALUE;
            }
        } else {
            for (int i = 0; i < count; i++) {
                int at = from + (1 + Long.BYTES) * i;
                marks |= data[at];
                values[first + i] = longAt(data, at + 1);
            }
        }
        for (int i = 0; (marks & ABSENT) != 0 && i < count; i++) {
            if (data[from + i * stride] == ABSENT) {
                out.markNull(first + i);
            }
        }
        return from + count * stride;
    }

    /** Copies values a word at a time while it looks for their ends. It stops before a NULL, an escape or the data's last word. */
    private static int readPlainBytes(byte[] data, int from, int to, VectorBuilder out) {
        byte[] values = out.roomForBytes(to - from + Long.BYTES);
        int written = out.usedBytes();
        int element = from;
        while (element < to && data[element] == PRESENT) {
            int at = element + 1;
            int length;
            do {
                if (at > data.length - Long.BYTES) {
                    return element;
                }
                long word = (long) WORDS.get(data, at);
                WORDS.set(values, written, word);
                length = beforeMark(word);
                at += length;
                written += length;
            } while (length == Long.BYTES);
            if (data[at] != END) {
                break;
            }
            out.endBytes(written);
            element = at + 1;
        }
        return element;
    }

    /** How many of a word's bytes come before its first 0 or 1. */
    private static int beforeMark(long word) {
        long masked = word & ~ONES;
        return Long.numberOfTrailingZeros((masked - ONES) & ~masked & (ONES << 7)) >>> 3;
    }

    /** Takes a double's bits to a number in the double's order, and back. */
    static long flipNegative(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private static long longAt(byte[] data, int at) {
        return (long) LONGS.get(data, at) ^ Long.MIN_VALUE;
    }

    /** Returns the offset of the value's end mark. */
    private static int readBytes(byte[] data, int from, VectorBuilder out) {
        int end = nextMark(data, from);
        if (data[end] == END) {
            out.appendBytes(data, from, end);
            return end;
        }
        end = endOfBytes(data, from - 1) - 1;
        byte[] value = new byte[end - from];
        int length = 0;
        for (int at = from; at < end; at++) {
            value[length++] = data[at] == ESCAPE ? (byte) (data[++at] - 1) : data[at];
        }
        out.appendBytes(value, 0, length);
        return end;
    }

    private static int endOfBytes(byte[] data, int element) {
        if (data[element] == ABSENT) {
            return element + 1;
        }
        int at = nextMark(data, element + 1);
        while (data[at] == ESCAPE) {
            at = nextMark(data, at + 2);
        }
        return at + 1;
    }

    /** Finds the next 0 or 1, eight bytes at a time. */
    private static int nextMark(byte[] data, int from) {
        int at = from;
        for (; at <= data.length - Long.BYTES; at += Long.BYTES) {
            int length = beforeMark((long) WORDS.get(data, at));
            if (length < Long.BYTES) {
                return at + length;
            }
        }
        while (data[at] != END && data[at] != ESCAPE) {
            at++;
        }
        return at;
    }
}
