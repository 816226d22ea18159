package dev.asterism.formats.parquet;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/** Small numbers in runs that are repeated or bit-packed: Parquet's form for levels, dictionary codes and booleans. */
final class Runs {
    static final int GROUP = 8;

    private final ByteBuffer bytes;
    private final int width;
    private final BytePacker packer;
    private final int[] group = new int[GROUP];
    private int inGroup = GROUP;
    private long packedGroups;
    private long repeats;
    private int repeated;

    Runs(ByteBuffer bytes, int width) throws IOException {
        this(bytes, width, Packer.LITTLE_ENDIAN);
    }

    private Runs(ByteBuffer bytes, int width, Packer order) throws IOException {
        Metadata.require(width >= 0 && width <= Integer.SIZE, "a page has an impossible bit width");
        this.bytes = bytes;
        this.width = width;
        this.packer = order.newBytePacker(width);
    }

    /** Takes runs of single bits from a page, where their length stands before them. */
    static Runs afterLength(ByteBuffer page) throws IOException {
        return new Runs(take(page, page.getInt()), 1);
    }

    /** Bits with no runs: plain booleans, or, in the other order, the levels of the oldest files. */
    static Runs ofBits(ByteBuffer bits, Packer order) throws IOException {
        Runs runs = new Runs(bits, 1, order);
        runs.packedGroups = bits.remaining();
        return runs;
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

    int[] read(int count) throws IOException {
        int[] values = new int[count];
        int filled = 0;
        while (filled < count) {
            if (inGroup < GROUP) {
                values[filled++] = group[inGroup++];
            } else if (repeats > 0) {
                int run = (int) Math.min(repeats, count - filled);
                Arrays.fill(values, filled, filled + run, repeated);
                repeats -= run;
                filled += run;
            } else if (packedGroups > 0 && count - filled >= GROUP) {
                unpack(values, filled);
                filled += GROUP;
            } else if (packedGroups > 0) {
                unpack(group, 0);
                inGroup = 0;
            } else {
                startRun();
            }
        }
        return values;
    }

    private void unpack(int[] target, int at) throws IOException {
        packedGroups--;
        if (bytes.remaining() >= width) {
            packer.unpack8Values(bytes, bytes.position(), target, at);
            bytes.position(bytes.position() + width);
        } else {
            // Some writers leave out the unused bytes of the last group.
            Metadata.require(bytes.hasRemaining(), "a page has fewer values than its header gives");
            packer.unpack8Values(ByteBuffer.allocate(width).put(bytes), 0, target, at);
        }
    }

    private void startRun() throws IOException {
        long header = unsigned(bytes);
        if ((header & 1) == 1) {
            packedGroups = header >>> 1;
            return;
        }
        repeats = header >>> 1;
        repeated = 0;
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            repeated |= Byte.toUnsignedInt(bytes.get()) << shift;
        }
    }
}
