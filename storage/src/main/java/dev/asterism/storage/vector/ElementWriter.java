package dev.asterism.storage.vector;

import java.util.Arrays;

/** Packs one array or row after another, an element at a time, as {@link ElementCodec} describes. */
public final class ElementWriter {
    private byte[] data = new byte[64];
    private int length;

    /** Adds one row of a vector, which may be NULL. */
    public void add(ElementCodec codec, FlatVector values, int row) {
        if (values.isNull(row)) {
            addNull(codec);
            return;
        }
        int at = extend(codec.stride);
        data[at++] = ElementCodec.PRESENT;
        switch (codec) {
            case INT -> ElementCodec.INTS.set(data, at, (int) ((LongVector) values).values()[row] ^ Integer.MIN_VALUE);
            case LONG -> setLong(at, ((LongVector) values).values()[row]);
            case DOUBLE ->
                setLong(at, ElementCodec.flipNegative(Double.doubleToLongBits(((DoubleVector) values).values()[row])));
            case WIDE -> {
                setLong(at, ((WideVector) values).high(row));
                ElementCodec.LONGS.set(data, at + Long.BYTES, ((WideVector) values).lows()[row]);
            }
            case BYTES -> addBytes((BytesVector) values, row);
        }
    }

    public void addNull(ElementCodec codec) {
        int at = extend(codec.stride);
        data[at] = ElementCodec.ABSENT;
        Arrays.fill(data, at + 1, length, (byte) 0);
    }

    /** Adds elements that are packed already. */
    public void addPacked(byte[] packed, int from, int to) {
        int at = extend(to - from);
        System.arraycopy(packed, from, data, at, to - from);
    }

    /** The bytes of the value so far. */
    public int length() {
        return length;
    }

    /** Appends the value, and starts the next. */
    public void finish(VectorBuilder out) {
        out.appendBytes(data, 0, length);
        length = 0;
    }

    private void setLong(int at, long value) {
        ElementCodec.LONGS.set(data, at, value ^ Long.MIN_VALUE);
    }

    private void addBytes(BytesVector values, int row) {
        byte[] source = values.data();
        int copied = values.offsets()[row];
        int end = values.offsets()[row + 1];
        for (int i = copied; i < end; i++) {
            if (source[i] == ElementCodec.END || source[i] == ElementCodec.ESCAPE) {
                addPacked(source, copied, i);
                addByte(ElementCodec.ESCAPE);
                addByte(source[i] + 1);
                copied = i + 1;
            }
        }
        addPacked(source, copied, end);
        addByte(ElementCodec.END);
    }

    private void addByte(int value) {
        int at = extend(1);
        data[at] = (byte) value;
    }

    /** Returns where the new bytes start. */
    private int extend(int bytes) {
        if (bytes > data.length - length) {
            int needed = BytesVector.checkedLength((long) length + bytes);
            data = Arrays.copyOf(data, Math.max(needed, data.length + data.length / 2));
        }
        length += bytes;
        return length - bytes;
    }
}
