package dev.asterism.storage.codec;

import dev.asterism.storage.vector.Bitmaps;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of {@code long}s, whose length the reader knows, in the smallest of three forms. After the form's byte:
 *
 * <ul>
 *   <li>0, packed: an 8-byte base, a byte for the width in bits, then each value's offset from the base, from the
 *       lowest bit of 8-byte words upwards;
 *   <li>1, deltas: the first value in 8 bytes, then the differences, packed;
 *   <li>2, runs: a bitmap of the values that differ from the one before, in 8-byte words, then those as a sequence.
 * </ul>
 *
 * Arithmetic wraps around.
 */
final class IntegerCodec {
    private static final byte PACKED = 0;
    private static final byte DELTAS = 1;
    private static final byte RUNS = 2;

    /**
     * Where and how the fields of a sequence are packed.
     *
     * @param deltas whether the fields are the differences that follow {@code first}, rather than the values
     */
    record Packing(int count, boolean deltas, long first, long base, int bits, int offset) {}

    private IntegerCodec() {}

    /** Reads the bitmap of a sequence in the form of runs, which their values follow. Otherwise reads nothing. */
    static long @Nullable [] runStarts(int count, ByteBuffer in) {
        return in.get(in.position()) == RUNS ? readWords(Bitmaps.words(count), in.position(in.position() + 1)) : null;
    }

    /** Reads what comes before a sequence's fields; null if it is in the form of runs. */
    static @Nullable Packing packing(int count, ByteBuffer in) {
        byte form = in.get();
        if (form == RUNS) {
            return null;
        }
        long first = form == DELTAS ? in.getLong() : 0;
        return new Packing(count, form == DELTAS, first, in.getLong(), in.get(), in.position());
    }

    static int maxBytes(int count) {
        return 32 + Long.BYTES * count;
    }

    static void write(long[] values, int count, ByteBuffer out) {
        long minimum = count == 0 ? 0 : values[0];
        long maximum = minimum;
        long leastDelta = Long.MAX_VALUE;
        long greatestDelta = Long.MIN_VALUE;
        int runs = 1;
        for (int i = 1; i < count; i++) {
            long value = values[i];
            long delta = value - values[i - 1];
            minimum = Math.min(minimum, value);
            maximum = Math.max(maximum, value);
            leastDelta = Math.min(leastDelta, delta);
            greatestDelta = Math.max(greatestDelta, delta);
            runs += (int) ((delta | -delta) >>> 63);
        }
        int bits = bitsFor(maximum - minimum);
        int deltaBits = bitsFor(greatestDelta - leastDelta);
        long deltaSize = 2 * Long.SIZE + (long) count * deltaBits;
        long runSize = 2 * Long.SIZE + count + (long) runs * bits;
        // The other forms are slower to read, so they must save an eighth.
        if (Math.min(deltaSize, runSize) >= (long) count * bits * 7 / 8) {
            pack(values, count, minimum, bits, out.put(PACKED));
        } else if (deltaSize <= runSize) {
            long[] deltas = new long[count - 1];
            for (int i = 1; i < count; i++) {
                deltas[i - 1] = values[i] - values[i - 1];
            }
            pack(deltas, count - 1, leastDelta, deltaBits, out.put(DELTAS).putLong(values[0]));
        } else {
            writeRuns(values, count, out.put(RUNS));
        }
    }

    static long[] read(int count, ByteBuffer in) {
        long[] values = new long[count];
        byte form = in.get();
        switch (form) {
            case PACKED -> unpack(values, 0, in);
            case DELTAS -> {
                values[0] = in.getLong();
                unpack(values, 1, in);
                for (int i = 1; i < count; i++) {
                    values[i] += values[i - 1];
                }
            }
            case RUNS -> {
                long[] starts = readWords(Bitmaps.words(count), in);
                long[] heads = read(Bitmaps.count(starts), in);
                int run = -1;
                for (int i = 0; i < count; i++) {
                    run += (int) (starts[i >>> 6] >>> i) & 1;
                    values[i] = heads[run];
                }
            }
            default -> throw new IllegalArgumentException("unknown form of integers: " + form);
        }
        return values;
    }

    static void writeWords(long[] words, int count, ByteBuffer out) {
        for (int i = 0; i < count; i++) {
            out.putLong(words[i]);
        }
    }

    static long[] readWords(int count, ByteBuffer in) {
        long[] words = new long[count];
        for (int i = 0; i < count; i++) {
            words[i] = in.getLong();
        }
        return words;
    }

    private static void writeRuns(long[] values, int count, ByteBuffer out) {
        long[] starts = Bitmaps.allocate(count);
        long[] heads = new long[count];
        starts[0] = 1;
        heads[0] = values[0];
        int runs = 1;
        for (int i = 1; i < count; i++) {
            long delta = values[i] - values[i - 1];
            long differs = (delta | -delta) >>> 63;
            starts[i >>> 6] |= differs << i;
            heads[runs] = values[i];
            runs += (int) differs;
        }
        writeWords(starts, starts.length, out);
        write(heads, runs, out);
    }

    private static int bitsFor(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    private static void pack(long[] values, int count, long base, int bits, ByteBuffer out) {
        out.putLong(base).put((byte) bits);
        long word = 0;
        int used = 0;
        for (int i = 0; i < count; i++) {
            long offset = values[i] - base;
            word |= offset << used;
            used += bits;
            if (used >= Long.SIZE) {
                out.putLong(word);
                used -= Long.SIZE;
                word = used == 0 ? 0 : offset >>> (bits - used);
            }
        }
        if (used > 0) {
            out.putLong(word);
        }
    }

    private static void unpack(long[] values, int from, ByteBuffer in) {
        long base = in.getLong();
        int bits = in.get();
        int wordCount = (int) (((long) (values.length - from) * bits + Long.SIZE - 1) / Long.SIZE);
        // Spare words let the loop read past a value's end without a branch.
        long[] words = new long[wordCount + 2];
        in.asLongBuffer().get(words, 0, wordCount);
        in.position(in.position() + wordCount * Long.BYTES);
        long mask = bits == Long.SIZE ? -1 : (1L << bits) - 1;
        long bit = 0;
        for (int i = from; i < values.length; i++) {
            int word = (int) (bit >>> 6);
            int shift = (int) bit & 63;
            values[i] = base + (((words[word] >>> shift) | ((words[word + 1] << 1) << (63 - shift))) & mask);
            bit += bits;
        }
    }
}
