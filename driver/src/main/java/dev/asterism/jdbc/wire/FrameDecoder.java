package dev.asterism.jdbc.wire;

import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a frame's message without unpacking its numbers. */
public final class FrameDecoder {
    private FrameDecoder() {}

    public static Frame decode(Wire.Frame message) {
        List<FrameColumn> columns = new ArrayList<>(message.getColumnsCount());
        for (Wire.Values values : message.getColumnsList()) {
            columns.add(new PackedColumn(values, message.getRowCount()));
        }
        return new Frame(message.getRowCount(), columns);
    }

    private static final class PackedColumn implements FrameColumn {
        private final byte[] nulls;
        private final PackedLongs low;
        private final PackedLongs high;
        private final byte[] data;
        /** Where each value of text or binary starts, and then where the last ends; empty if there are no bytes. */
        private final int[] starts;

        PackedColumn(Wire.Values values, int rowCount) {
            nulls = values.getNulls().toByteArray();
            low = new PackedLongs(values.getLow());
            high = new PackedLongs(values.getHigh());
            data = values.getData().toByteArray();
            starts = new int[data.length == 0 ? 0 : rowCount + 1];
            for (int row = 1; row < starts.length; row++) {
                starts[row] = starts[row - 1] + (int) low.get(row - 1);
            }
        }

        @Override
        public boolean isNull(int row) {
            return (row >> 3) < nulls.length && ((nulls[row >> 3] >> (row & 7)) & 1) != 0;
        }

        @Override
        public long getLong(int row) {
            return low.get(row);
        }

        @Override
        public long getHigh(int row) {
            return high.get(row) ^ (low.get(row) >> 63);
        }

        @Override
        public double getDouble(int row) {
            return Double.longBitsToDouble(low.get(row));
        }

        @Override
        public byte[] getBytes(int row) {
            return data.length == 0 ? data : Arrays.copyOfRange(data, starts[row], starts[row + 1]);
        }

        @Override
        public String getString(int row) {
            return data.length == 0
                    ? ""
                    : new String(data, starts[row], starts[row + 1] - starts[row], StandardCharsets.UTF_8);
        }
    }
}
