package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Appends values to a growing flat vector. Only the methods of its layout may be called. */
public final class VectorBuilder {
    private static final long[] NO_LONGS = {};
    private static final double[] NO_DOUBLES = {};
    private static final int[] NO_OFFSETS = {};
    private static final byte[] NO_BYTES = {};

    private final Layout layout;
    private int size;
    private int capacity;
    private long[] longs = NO_LONGS;
    private long @Nullable [] highs;
    private double[] doubles = NO_DOUBLES;
    private int[] offsets = NO_OFFSETS;
    private byte[] data = NO_BYTES;
    private long @Nullable [] nulls;

    public VectorBuilder(Layout layout, int expectedRows) {
        this.layout = layout;
        resize(expectedRows);
    }

    public Layout layout() {
        return layout;
    }

    public int size() {
        return size;
    }

    public long retainedBytes() {
        return 8L * (longs.length + doubles.length + (highs == null ? 0 : highs.length))
                + 4L * offsets.length
                + data.length
                + capacity / 8;
    }

    /** Makes room at once for this many more bytes of text or binary values. */
    public void expectBytes(int bytes) {
        if (layout == Layout.BYTES) {
            makeRoomForBytes(bytes);
        }
    }

    public void appendNull() {
        makeRoom(1);
        markNull(size);
        if (layout == Layout.BYTES) {
            offsets[size + 1] = offsets[size];
        }
        size++;
    }

    public void appendLong(long value) {
        makeRoom(1);
        longs[size++] = value;
    }

    /** Adds rows of the long layout, and returns the array in whose last used slots the caller puts their values. */
    long[] extendLongs(int count) {
        makeRoom(count);
        size += count;
        return longs;
    }

    public void appendDouble(double value) {
        makeRoom(1);
        doubles[size++] = value;
    }

    public void appendWide(long high, long low) {
        makeRoom(1);
        if (highs == null && high != low >> 63) {
            highs = new long[capacity];
            for (int row = 0; row < size; row++) {
                highs[row] = longs[row] >> 63;
            }
        }
        if (highs != null) {
            highs[size] = high;
        }
        longs[size++] = low;
    }

    public void appendBytes(byte[] bytes, int from, int to) {
        makeRoom(1);
        int start = makeRoomForBytes(to - from);
        System.arraycopy(bytes, from, data, start, to - from);
        offsets[++size] = start + to - from;
    }

    /** Makes room for so many bytes from {@link #usedBytes} on, and returns the array for the caller to write them to. */
    byte[] roomForBytes(int length) {
        makeRoomForBytes(length);
        return data;
    }

    int usedBytes() {
        return offsets[size];
    }

    /** Adds a row whose bytes the caller has written, up to an offset. */
    void endBytes(int end) {
        makeRoom(1);
        offsets[++size] = end;
    }

    public void appendString(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        appendBytes(bytes, 0, bytes.length);
    }

    /** Appends one row of a vector of this layout. */
    public void append(FlatVector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else if (source instanceof LongVector vector) {
            appendLong(vector.values()[row]);
        } else if (source instanceof DoubleVector vector) {
            appendDouble(vector.values()[row]);
        } else if (source instanceof WideVector vector) {
            appendWide(vector.high(row), vector.lows()[row]);
        } else if (source instanceof BytesVector vector) {
            appendBytes(vector.data(), vector.offsets()[row], vector.offsets()[row + 1]);
        }
    }

    /** Appends consecutive rows of a vector of this layout. */
    public void appendRange(FlatVector source, int from, int count) {
        makeRoom(count);
        if (source instanceof WideVector wide && (highs != null || wide.highs() != null)) {
            for (int i = 0; i < count; i++) {
                append(source, from + i);
            }
            return;
        }
        if (source instanceof LongVector vector) {
            System.arraycopy(vector.values(), from, longs, size, count);
        } else if (source instanceof WideVector vector) {
            System.arraycopy(vector.lows(), from, longs, size, count);
        } else if (source instanceof DoubleVector vector) {
            System.arraycopy(vector.values(), from, doubles, size, count);
        } else if (source instanceof BytesVector vector) {
            int[] ends = vector.offsets();
            int start = makeRoomForBytes(ends[from + count] - ends[from]);
            System.arraycopy(vector.data(), ends[from], data, start, ends[from + count] - ends[from]);
            for (int i = 1; i <= count; i++) {
                offsets[size + i] = start + ends[from + i] - ends[from];
            }
        }
        long[] bitmap = source.nulls();
        for (int word = from >>> 6; bitmap != null && word < Bitmaps.words(from + count); word++) {
            for (long bits = bitmap[word]; bits != 0; bits &= bits - 1) {
                int row = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                if (row >= from && row < from + count) {
                    markNull(size + row - from);
                }
            }
        }
        size += count;
    }

    public void appendAll(Vector source) {
        appendRange(source.flatten(), 0, source.size());
    }

    /** The rows so far, sharing this builder's arrays. Later appends do not change the vector. */
    public FlatVector build() {
        long[] bitmap = nulls == null ? null : Arrays.copyOf(nulls, Bitmaps.words(size));
        return switch (layout) {
            case LONG -> new LongVector(longs, size, bitmap);
            case DOUBLE -> new DoubleVector(doubles, size, bitmap);
            case WIDE -> new WideVector(highs, longs, size, bitmap);
            case BYTES -> new BytesVector(data, offsets, size, bitmap);
        };
    }

    void markNull(int row) {
        if (nulls == null) {
            nulls = Bitmaps.allocate(capacity);
        }
        Bitmaps.set(nulls, row);
    }

    private void makeRoom(int rows) {
        if (size + rows > capacity) {
            resize(Math.max(size + rows, Math.max(8, 2 * capacity)));
        }
    }

    /** Returns where the next value starts. */
    private int makeRoomForBytes(int length) {
        int start = offsets[size];
        if (length > data.length - start) {
            int needed = BytesVector.checkedLength((long) start + length);
            data = Arrays.copyOf(data, Math.max(needed, Math.max(64, data.length + data.length / 2)));
        }
        return start;
    }

    private void resize(int rows) {
        capacity = rows;
        switch (layout) {
            case LONG, WIDE -> longs = Arrays.copyOf(longs, rows);
            case DOUBLE -> doubles = Arrays.copyOf(doubles, rows);
            case BYTES -> offsets = Arrays.copyOf(offsets, rows + 1);
        }
        if (highs != null) {
            highs = Arrays.copyOf(highs, rows);
        }
        if (nulls != null) {
            nulls = Arrays.copyOf(nulls, Bitmaps.words(rows));
        }
    }
}
