package dev.asterism.storage.codec;

import dev.asterism.storage.block.Span;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.vector.Bitmaps;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What must be remembered of an encoded block in order to read single rows of it from the file: about a byte for every
 * ten rows. The values are cut into strips, and the outline has each strip's first value and a checksum of its bytes,
 * taken when the whole block was found good. Immutable.
 */
public final class BlockOutline {
    /** A multiple of 64, so that strips begin at whole words whatever the width of a value. */
    private static final int STRIP_ROWS = 128;

    private static final int OVERHEAD_BYTES = 192;

    private final int rowCount;
    private final long @Nullable [] nulls;
    /** If only the first value of each run of equal ones is stored, a bitmap of the rows that begin a run. */
    private final long @Nullable [] runStarts;

    private final IntegerCodec.Packing packing;
    private final long[] firsts;
    private final int[] checksums;

    /** Reads part of the encoded block, and fails unless it has the checksum. */
    public interface Bytes {
        byte[] read(int offset, int length, int checksum);
    }

    private BlockOutline(
            byte[] encoded,
            int rowCount,
            long @Nullable [] nulls,
            long @Nullable [] runStarts,
            IntegerCodec.Packing packing) {
        this.rowCount = rowCount;
        this.nulls = nulls;
        this.runStarts = runStarts;
        this.packing = packing;
        firsts = new long[(packing.count() + STRIP_ROWS - 1) / STRIP_ROWS];
        checksums = new int[firsts.length];
        ByteBuffer in = Framing.wrap(encoded);
        long value = packing.first();
        for (int strip = 0; strip < firsts.length; strip++) {
            int offset = offset(strip);
            checksums[strip] = Framing.checksum(encoded, offset, length(strip));
            firsts[strip] = packing.deltas() ? value : field(in, offset, 0);
            for (int i = 0; packing.deltas() && i < fields(strip); i++) {
                value += field(in, offset, i);
            }
        }
    }

    /** Null for a block that can only be read whole: one that is compressed, or holds other values than 64-bit ones. */
    public static @Nullable BlockOutline of(byte[] encoded) {
        ByteBuffer in = Framing.wrap(encoded);
        byte layout = in.get() == VectorCodec.RAW ? in.get() : -1;
        if (layout != VectorCodec.LONGS && layout != VectorCodec.DOUBLES) {
            return null;
        }
        int rowCount = in.getInt();
        long[] nulls = in.get() == 0 ? null : IntegerCodec.readWords(Bitmaps.words(rowCount), in);
        if (layout == VectorCodec.DOUBLES) {
            IntegerCodec.Packing plain = new IntegerCodec.Packing(rowCount, false, 0, 0, Long.SIZE, in.position());
            return new BlockOutline(encoded, rowCount, nulls, null, plain);
        }
        long[] runStarts = IntegerCodec.runStarts(rowCount, in);
        IntegerCodec.Packing packing =
                IntegerCodec.packing(runStarts == null ? rowCount : Bitmaps.count(runStarts), in);
        return packing == null ? null : new BlockOutline(encoded, rowCount, nulls, runStarts, packing);
    }

    public long retainedBytes() {
        return OVERHEAD_BYTES
                + (long) (Long.BYTES + Integer.BYTES) * firsts.length
                + (long) Long.BYTES * ((nulls == null ? 0 : nulls.length) + (runStarts == null ? 0 : runStarts.length));
    }

    public boolean isNull(int row) {
        return nulls != null && Bitmaps.get(nulls, row);
    }

    /** A row's value; for a double, its bits. */
    public long get(int row, Bytes bytes) {
        int place = runStarts == null ? row : runOf(runStarts, row);
        int strip = place / STRIP_ROWS;
        ByteBuffer in = read(strip, bytes);
        if (!packing.deltas()) {
            return field(in, 0, place % STRIP_ROWS);
        }
        long value = firsts[strip];
        for (int i = 0; i < place % STRIP_ROWS; i++) {
            value += field(in, 0, i);
        }
        return value;
    }

    /** In a block of sorted integers, the rows with values from {@code low} to {@code high}. */
    public Span between(long low, long high, Bytes bytes) {
        int lowStrip = lastStripBelow(low, false);
        int highStrip = lastStripBelow(high, true);
        Span first = search(lowStrip, low, high, bytes);
        Span last = highStrip == lowStrip ? first : search(highStrip, low, high, bytes);
        return new Span(rowOf(first.from()), rowOf(last.to()));
    }

    private int lastStripBelow(long value, boolean orEqual) {
        int low = 0;
        int high = firsts.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (firsts[middle] < value || (orEqual && firsts[middle] == value)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private Span search(int strip, long low, long high, Bytes bytes) {
        ByteBuffer in = read(strip, bytes);
        int start = strip * STRIP_ROWS;
        int count = Math.min(STRIP_ROWS, packing.count() - start);
        int below = 0;
        int passed = 0;
        long value = firsts[strip];
        while (value <= high) {
            below += value < low ? 1 : 0;
            if (++passed == count) {
                break;
            }
            value = packing.deltas() ? value + field(in, 0, passed - 1) : field(in, 0, passed);
        }
        return new Span(start + below, start + passed);
    }

    private static int runOf(long[] starts, int row) {
        int runs = Long.bitCount(starts[row >>> 6] << ~row);
        for (int word = 0; word < row >>> 6; word++) {
            runs += Long.bitCount(starts[word]);
        }
        return runs - 1;
    }

    /** The first row of a stored value, or the end of the block for the place after the last. */
    private int rowOf(int place) {
        if (runStarts == null) {
            return place;
        }
        int skipped = place;
        for (int word = 0; word < runStarts.length; word++) {
            long bits = runStarts[word];
            if (skipped < Long.bitCount(bits)) {
                for (; skipped > 0; skipped--) {
                    bits &= bits - 1;
                }
                return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
            skipped -= Long.bitCount(bits);
        }
        return rowCount;
    }

    private ByteBuffer read(int strip, Bytes bytes) {
        int length = length(strip);
        return Framing.wrap(length == 0 ? new byte[0] : bytes.read(offset(strip), length, checksums[strip]));
    }

    /** How many packed fields a strip has. There is one difference fewer than there are values. */
    private int fields(int strip) {
        return Math.min(STRIP_ROWS, packing.count() - (packing.deltas() ? 1 : 0) - strip * STRIP_ROWS);
    }

    private int offset(int strip) {
        return packing.offset() + strip * (STRIP_ROWS / Byte.SIZE) * packing.bits();
    }

    private int length(int strip) {
        return Bitmaps.words(fields(strip) * packing.bits()) * Long.BYTES;
    }

    private long field(ByteBuffer in, int stripOffset, int index) {
        int bits = packing.bits();
        if (bits == 0) {
            return packing.base();
        }
        int at = stripOffset + ((index * bits) >>> 6) * Long.BYTES;
        int shift = (index * bits) & 63;
        long word = in.getLong(at) >>> shift;
        if (shift + bits > Long.SIZE) {
            word |= in.getLong(at + Long.BYTES) << -shift;
        }
        return packing.base() + (word & (-1L >>> -bits));
    }
}
