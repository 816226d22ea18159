package dev.asterism.jdbc.wire;

import com.google.protobuf.UnsafeByteOperations;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows of a frame as a message of bounded size. {@code wire.proto} has the layout. */
public final class FrameEncoder {
    private FrameEncoder() {}

    /**
     * Encodes rows from {@code from} on: at least one, at most {@code rowLimit}, and no more once about {@code byteLimit} bytes are used. The
     * message says how many it took.
     */
    public static Wire.Frame encode(List<ResultColumn> columns, Frame frame, int from, int rowLimit, int byteLimit) {
        int width = columns.size();
        Texts[] texts = new Texts[width];
        int most = Math.min(Math.min(rowLimit, frame.rowCount() - from), Math.max(1, byteLimit / (Long.BYTES * width)));
        List<Texts> variable = new ArrayList<>();
        for (int index = 0; index < width; index++) {
            if (isVariable(columns.get(index).type().kind())) {
                texts[index] = new Texts(frame.columns().get(index), most);
                variable.add(texts[index]);
            }
        }
        int count = 0;
        for (long bytes = 0; count < most && (count == 0 || bytes < byteLimit); count++) {
            bytes += (long) Long.BYTES * width;
            for (Texts text : variable) {
                bytes += text.append(from + count, count);
            }
        }
        Wire.Frame.Builder message = Wire.Frame.newBuilder().setRowCount(count);
        for (int index = 0; index < width; index++) {
            message.addColumns(
                    encode(columns.get(index).type().kind(), frame.columns().get(index), from, count, texts[index]));
        }
        return message.build();
    }

    private static boolean isVariable(SqlType kind) {
        return kind == SqlType.CHAR
                || kind == SqlType.VARCHAR
                || kind == SqlType.VARBINARY
                || kind == SqlType.INTERVAL
                || kind == SqlType.NUMERIC
                || kind == SqlType.JSON
                || kind == SqlType.JSONB
                || kind == SqlType.ENUM
                || kind == SqlType.ARRAY;
    }

    private static Wire.Values encode(SqlType kind, FrameColumn column, int from, int count, @Nullable Texts texts) {
        BitSet nulls = new BitSet();
        for (int row = 0; row < count; row++) {
            if (column.isNull(from + row)) {
                nulls.set(row);
            }
        }
        Wire.Values.Builder values =
                Wire.Values.newBuilder().setNulls(UnsafeByteOperations.unsafeWrap(nulls.toByteArray()));
        if (texts != null) {
            return values.setLow(PackedLongs.pack(texts.lengths, count, new BitSet()))
                    .setData(UnsafeByteOperations.unsafeWrap(texts.data, 0, texts.size))
                    .build();
        }
        boolean floating = kind == SqlType.REAL || kind == SqlType.DOUBLE;
        long[] numbers = new long[count];
        for (int row = 0; row < count; row++) {
            if (!nulls.get(row)) {
                numbers[row] = floating
                        ? Double.doubleToRawLongBits(column.getDouble(from + row))
                        : column.getLong(from + row);
            }
        }
        values.setLow(PackedLongs.pack(numbers, count, nulls));
        if (kind == SqlType.DECIMAL || kind == SqlType.UUID) {
            for (int row = 0; row < count; row++) {
                if (!nulls.get(row)) {
                    numbers[row] = column.getHigh(from + row) ^ (numbers[row] >> 63);
                }
            }
            values.setHigh(PackedLongs.pack(numbers, count, nulls));
        }
        return values.build();
    }

    /** The bytes of a text or binary column, end to end. */
    private static final class Texts {
        private final FrameColumn column;
        private final long[] lengths;
        private byte[] data = new byte[64];
        private int size;

        Texts(FrameColumn column, int capacity) {
            this.column = column;
            this.lengths = new long[capacity];
        }

        /** Adds a row's value and returns its length. */
        int append(int row, int slot) {
            if (column.isNull(row)) {
                return 0;
            }
            byte[] bytes = column.getBytes(row);
            if (data.length - size < bytes.length) {
                data = Arrays.copyOf(data, Math.max(data.length * 2, size + bytes.length));
            }
            System.arraycopy(bytes, 0, data, size, bytes.length);
            size += bytes.length;
            lengths[slot] = bytes.length;
            return bytes.length;
        }
    }
}
