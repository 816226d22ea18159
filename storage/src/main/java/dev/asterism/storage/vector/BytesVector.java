package dev.asterism.storage.vector;

import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.json.Json;
import dev.asterism.storage.type.Layout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of the {@link Layout#BYTES} layout: row {@code i} is {@code data[offsets[i]..offsets[i + 1])}. */
public sealed class BytesVector extends FlatVector permits NumericVector {
    private static final int MAX_BYTES = 1 << 30;

    /** One array any larger could exhaust the heap under other threads, whatever has been reserved. */
    private static final long HEAP_SHARE_BYTES = Runtime.getRuntime().maxMemory() / 6;

    private final byte[] data;
    private final int[] offsets;

    /** 1 if every byte is ASCII, -1 if not, and 0 until that is known. Threads that race find the same. */
    private byte ascii;

    public BytesVector(byte[] data, int[] offsets, int size, long @Nullable [] nulls) {
        super(size, nulls);
        this.data = data;
        this.offsets = offsets;
    }

    /** The length of an array for this many bytes, or {@code 54000}, or {@code 53200} in a small heap. */
    public static int checkedLength(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new AsterismException(SqlState.LIMIT_EXCEEDED, "one batch of a column holds more than 1 GB");
        }
        if (bytes > HEAP_SHARE_BYTES) {
            throw new AsterismException(
                    SqlState.OUT_OF_MEMORY,
                    "out of memory: one batch of a column needs %d MB, over a sixth of the heap; raise -Xmx"
                            .formatted(bytes >> 20));
        }
        return (int) bytes;
    }

    /** The bytes of a text column once it is flat; 0 for other columns. */
    public static long flatBytes(Vector column) {
        if (column.layout() != Layout.BYTES) {
            return 0;
        }
        if (column instanceof NumericVector) {
            return (long) NumericVector.USUAL_BYTES * column.size();
        }
        if (column instanceof ConstantVector constant) {
            return (long) ((BytesVector) constant.value()).length(0) * constant.size();
        }
        if (column instanceof DictionaryVector coded) {
            int[] offsets = ((BytesVector) coded.dictionary()).offsets();
            int[] codes = coded.codes();
            long bytes = 0;
            for (int row = 0; row < coded.size(); row++) {
                bytes += offsets[codes[row] + 1] - offsets[codes[row]];
            }
            return bytes;
        }
        int[] offsets = ((BytesVector) column).offsets();
        return (long) offsets[column.size()] - offsets[0];
    }

    public byte[] data() {
        return data;
    }

    public int[] offsets() {
        return offsets;
    }

    public int length(int row) {
        return offsets()[row + 1] - offsets()[row];
    }

    /** Whether each byte is a character. A cached block is looked through only once. */
    public boolean isAscii() {
        if (ascii == 0) {
            int end = offsets()[size()];
            ascii = (byte) (Ascii.skip(data(), offsets()[0], end) == end ? 1 : -1);
        }
        return ascii > 0;
    }

    public String getString(int row) {
        return new String(data(), offsets()[row], length(row), StandardCharsets.UTF_8);
    }

    /** A view of one value of a JSON type. */
    public Json getJson(int row) {
        return Json.of(data, offsets[row], offsets[row + 1]);
    }

    /** A copy of one value. */
    public byte[] getBytes(int row) {
        return Arrays.copyOfRange(data(), offsets()[row], offsets()[row + 1]);
    }

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public BytesVector withNulls(long @Nullable [] nulls) {
        return new BytesVector(data, offsets, size(), nulls);
    }

    @Override
    public int compare(int row, FlatVector other, int otherRow) {
        BytesVector that = (BytesVector) other;
        int[] starts = offsets();
        int[] otherStarts = that.offsets();
        return Arrays.compareUnsigned(
                data(), starts[row], starts[row + 1], that.data(), otherStarts[otherRow], otherStarts[otherRow + 1]);
    }

    @Override
    public BytesVector gather(int[] rows, int count) {
        int[] starts = new int[count + 1];
        long total = 0;
        for (int i = 0; i < count; i++) {
            total += length(rows[i]);
            starts[i + 1] = (int) total;
        }
        byte[] gathered = new byte[checkedLength(total)];
        for (int i = 0; i < count; i++) {
            System.arraycopy(data, offsets[rows[i]], gathered, starts[i], starts[i + 1] - starts[i]);
        }
        return new BytesVector(gathered, starts, count, Bitmaps.gather(nulls(), rows, count));
    }

    @Override
    long valueBytes() {
        return data.length + 4L * offsets.length;
    }
}
