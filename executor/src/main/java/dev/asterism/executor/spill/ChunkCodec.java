package dev.asterism.executor.spill;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The bytes of some spilled rows, which never outlive their process. It is made for speed: numbers are only narrowed.
 *
 * <pre>
 * chunk   = rows:int columns:int column*
 * column  = layout:byte hasNulls:byte [bitmap:long*] values
 * values  = numbers (LONG) | double* (DOUBLE) | hasHighs:byte [numbers] numbers (WIDE) | offset:int* byte* (BYTES)
 * numbers = width:byte base:long difference*
 * </pre>
 */
final class ChunkCodec {
    private static final Layout[] LAYOUTS = Layout.values();
    private static final int COLUMN_HEADER_BYTES = 32;

    private ChunkCodec() {}

    static ByteBuffer encode(Batch batch) {
        int rows = batch.rowCount();
        long bound = 2 * Integer.BYTES;
        for (int channel = 0; channel < batch.columnCount(); channel++) {
            FlatVector column = batch.flatColumn(channel);
            bound += COLUMN_HEADER_BYTES
                    + (long) Long.BYTES * Bitmaps.words(rows)
                    + RowStore.valueBytes(column, 0, rows);
        }
        ByteBuffer out = ByteBuffer.allocate(BytesVector.checkedLength(bound)).order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(rows).putInt(batch.columnCount());
        for (int channel = 0; channel < batch.columnCount(); channel++) {
            write(batch.flatColumn(channel), rows, out);
        }
        return out.flip();
    }

    static Batch decode(ByteBuffer bytes) {
        ByteBuffer in = bytes.order(ByteOrder.LITTLE_ENDIAN);
        int rows = in.getInt();
        FlatVector[] columns = new FlatVector[in.getInt()];
        Arrays.setAll(columns, channel -> read(in, rows));
        return Batch.of(rows, columns);
    }

    private static void write(FlatVector column, int rows, ByteBuffer out) {
        long[] nulls = column.nulls();
        out.put((byte) Arrays.binarySearch(LAYOUTS, column.layout())).put((byte) (nulls == null ? 0 : 1));
        for (int word = 0; nulls != null && word < Bitmaps.words(rows); word++) {
            out.putLong(nulls[word]);
        }
        if (column instanceof LongVector longs) {
            writeNumbers(longs.values(), rows, out);
        } else if (column instanceof DoubleVector doubles) {
            out.asDoubleBuffer().put(doubles.values(), 0, rows);
            skip(out, Double.BYTES * rows);
        } else if (column instanceof WideVector wides) {
            long[] highs = wides.highs();
            out.put((byte) (highs == null ? 0 : 1));
            if (highs != null) {
                writeNumbers(highs, rows, out);
            }
            writeNumbers(wides.lows(), rows, out);
        } else if (column instanceof BytesVector text) {
            int[] offsets = text.offsets();
            for (int row = 1; row <= rows; row++) {
                out.putInt(offsets[row] - offsets[0]);
            }
            out.put(text.data(), offsets[0], offsets[rows] - offsets[0]);
        }
    }

    private static FlatVector read(ByteBuffer in, int rows) {
        Layout layout = LAYOUTS[in.get()];
        long[] nulls = in.get() == 0 ? null : Bitmaps.allocate(rows);
        for (int word = 0; nulls != null && word < nulls.length; word++) {
            nulls[word] = in.getLong();
        }
        return switch (layout) {
            case LONG -> new LongVector(readNumbers(in, rows), rows, nulls);
            case DOUBLE -> {
                double[] values = new double[rows];
                in.asDoubleBuffer().get(values);
                skip(in, Double.BYTES * rows);
                yield new DoubleVector(values, rows, nulls);
            }
            case WIDE -> {
                long[] highs = in.get() == 0 ? null : readNumbers(in, rows);
                yield new WideVector(highs, readNumbers(in, rows), rows, nulls);
            }
            case BYTES -> {
                int[] offsets = new int[rows + 1];
                in.asIntBuffer().get(offsets, 1, rows);
                skip(in, Integer.BYTES * rows);
                byte[] data = new byte[offsets[rows]];
                in.get(data);
                yield new BytesVector(data, offsets, rows, nulls);
            }
        };
    }

    private static void writeNumbers(long[] values, int rows, ByteBuffer out) {
        long base = Long.MAX_VALUE;
        long top = Long.MIN_VALUE;
        for (int row = 0; row < rows; row++) {
            base = Math.min(base, values[row]);
            top = Math.max(top, values[row]);
        }
        int width = (Long.SIZE - Long.numberOfLeadingZeros(top - base) + 7) / Byte.SIZE;
        out.put((byte) width).putLong(base);
        // Each word overwrites the unused end of the one before.
        int at = out.position();
        for (int row = 0; row < rows; row++, at += width) {
            out.putLong(at, values[row] - base);
        }
        out.position(at + Long.BYTES - width);
    }

    private static long[] readNumbers(ByteBuffer in, int rows) {
        int width = in.get();
        long base = in.getLong();
        long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
        long[] values = new long[rows];
        int at = in.position();
        for (int row = 0; row < rows; row++, at += width) {
            values[row] = base + (in.getLong(at) & mask);
        }
        in.position(at + Long.BYTES - width);
        return values;
    }

    private static void skip(ByteBuffer buffer, int bytes) {
        buffer.position(buffer.position() + bytes);
    }
}
