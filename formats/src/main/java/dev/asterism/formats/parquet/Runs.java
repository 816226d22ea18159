package dev.asterism.formats.parquet;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Small numbers in runs that are repeated or bit-packed: Parquet's form for levels, dictionary codes and booleans. The
 * library's decoder gives one value for each call, which takes several times as long, and most of a file is in this form.
 */
final class Runs {
    private static final int GROUP = 8;
    /** Four values of this width fit in a word, wherever in its first byte they begin. */
    private static final int WIDEST_OF_FOUR = 14;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final ByteBuffer bytes;
    private final int width;
    /** The place of the next packed value, in bits. */
    private long bit;

    private long packed;
    private long repeats;
    private int repeated;

    Runs(ByteBuffer bytes, int width) throws IOException {
        Metadata.require(width >= 0 && width <= Integer.SIZE, "a page has an impossible bit width");
        this.bytes = bytes;
        this.width = width;
    }

    /** Takes runs from a page, where their length stands before them. */
    static Runs afterLength(ByteBuffer page, int width) throws IOException {
        return new Runs(take(page, page.getInt()), width);
    }

    /** Packed values with no runs, as plain booleans are. */
    static Runs packed(ByteBuffer values, int width) throws IOException {
        Runs runs = new Runs(values, width);
        runs.startPacked(values.remaining());
        return runs;
    }

    /** The levels of the oldest files, whose bits are packed from the other end. */
    static Runs reversed(ByteBuffer page, int count, int width) throws IOException {
        ByteBuffer old = take(page, Math.toIntExact(((long) count * width + Byte.SIZE - 1) / Byte.SIZE));
        int groups = (count + GROUP - 1) / GROUP;
        ByteBuffer values = ByteBuffer.allocate(groups * width)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(old)
                .clear();
        int[] group = new int[GROUP];
        for (int at = 0; at < values.capacity(); at += width) {
            Packer.BIG_ENDIAN.newBytePacker(width).unpack8Values(values, at, group, 0);
            Packer.LITTLE_ENDIAN.newBytePacker(width).pack8Values(group, 0, values.array(), at);
        }
        return packed(values, width);
    }

    static ByteBuffer take(ByteBuffer page, int length) {
        ByteBuffer part = page.slice(page.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        page.position(page.position() + length);
        return part;
    }

    static long unsigned(ByteBuffer bytes) throws IOException {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new IOException("a page has a number that never ends");
    }

    /** Passes over the next values if one run shows that they all are the given one. */
    boolean skipIfAll(int value, int count) throws IOException {
        if (repeats == 0 && packed == 0) {
            startRun();
        }
        boolean all = repeats >= count && repeated == value;
        repeats -= all ? count : 0;
        return all;
    }

    int[] read(int count) throws IOException {
        int[] values = new int[count];
        int filled = 0;
        while (filled < count) {
            int run = (int) Math.min(repeats + packed, count - filled);
            if (repeats > 0) {
                Arrays.fill(values, filled, filled + run, repeated);
                repeats -= run;
            } else if (packed > 0) {
                unpack(values, filled, filled + run);
                packed -= run;
            } else {
                startRun();
            }
            filled += run;
        }
        return values;
    }

    private void unpack(int[] values, int from, int to) throws IOException {
        int step = width;
        long mask = (1L << step) - 1;
        long at = bit;
        bit += (long) (to - from) * step;
        Metadata.require(bit <= (long) bytes.limit() * Byte.SIZE, "a page has fewer values than its header gives");
        byte[] array = bytes.array();
        at += (long) bytes.arrayOffset() * Byte.SIZE;
        // A value is cut from the eight bytes that begin with it, which the last few lack.
        long wordsEnd = (array.length - (long) Long.BYTES) * Byte.SIZE;
        int whole = step == 0 ? from : (int) Math.min(to, from + Math.max(0, (wordsEnd - at) / step));
        int next = step <= WIDEST_OF_FOUR ? unpackFours(array, at, values, from, whole) : from;
        at += (long) (next - from) * step;
        for (int i = next; i < whole; i++, at += step) {
            values[i] = (int) (wordAt(array, at) & mask);
        }
        for (int i = whole; i < to && step > 0; i++, at += step) {
            int first = (int) (at >>> 3);
            values[i] = (int) (((long) WORDS.get(Arrays.copyOfRange(array, first, first + Long.BYTES), 0) >>> (at & 7))
                    & mask);
        }
    }

    /** Cuts four values from each word, and returns the place of the first value that is left over. */
    private int unpackFours(byte[] array, long firstBit, int[] values, int from, int to) {
        int step = width;
        int mask = (1 << step) - 1;
        long at = firstBit;
        int i = from;
        for (; i < to - 3; i += 4, at += 4L * step) {
            long word = wordAt(array, at);
            values[i] = (int) word & mask;
            values[i + 1] = (int) (word >>> step) & mask;
            values[i + 2] = (int) (word >>> (2 * step)) & mask;
            values[i + 3] = (int) (word >>> (3 * step)) & mask;
        }
        return i;
    }

    /** At least 57 bits, from the given one on. */
    private static long wordAt(byte[] array, long bit) {
        return (long) WORDS.get(array, (int) (bit >>> 3)) >>> (bit & 7);
    }

    private void startRun() throws IOException {
        long header = unsigned(bytes);
        Metadata.require(header >>> Integer.SIZE == 0, "a page has an impossible run");
        if ((header & 1) == 1) {
            startPacked(header >>> 1);
            return;
        }
        repeats = header >>> 1;
        repeated = 0;
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            repeated |= Byte.toUnsignedInt(bytes.get()) << shift;
        }
    }

    /** Some writers leave out the unused bytes of the last group. */
    private void startPacked(long groups) {
        packed = groups * GROUP;
        bit = (long) bytes.position() * Byte.SIZE;
        bytes.position((int) Math.min(bytes.limit(), bytes.position() + groups * width));
    }
}
