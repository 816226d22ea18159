package dev.asterism.jdbc.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.jdbc.backend.ColumnType;
import dev.asterism.jdbc.backend.Frame;
import dev.asterism.jdbc.backend.FrameColumn;
import dev.asterism.jdbc.backend.ResultColumn;
import dev.asterism.jdbc.backend.SqlType;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameCodecTest {
    private static final int ROWS = 300;

    /** Every getter's value follows from one number; null stands for NULL. */
    private record Numbers(List<Long> values) implements FrameColumn {
        @Override
        public boolean isNull(int row) {
            return values.get(row) == null;
        }

        @Override
        public long getLong(int row) {
            return values.get(row);
        }

        @Override
        public long getHigh(int row) {
            return getLong(row) % 3 == 0 ? getLong(row) * 31 : getLong(row) >> 63;
        }

        @Override
        public double getDouble(int row) {
            return Double.longBitsToDouble(getLong(row));
        }

        @Override
        public byte[] getBytes(int row) {
            return getString(row).getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public String getString(int row) {
            return "é".repeat((int) (getLong(row) & 15));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8, 9, 16, 17, 32, 33, 64})
    void valuesOfEveryWidthSurviveBeingCutIntoPieces(int bits) throws IOException {
        SplittableRandom random = new SplittableRandom(bits);
        long base = bits == 0 ? 0 : random.nextLong();
        List<Long> values = new ArrayList<>();
        for (int row = 0; row < ROWS; row++) {
            values.add(random.nextInt(4) == 0 ? null : base + (bits == 0 ? 0 : random.nextLong() >>> (64 - bits)));
        }
        Numbers source = new Numbers(values);
        List<ResultColumn> columns = Stream.of(SqlType.DECIMAL, SqlType.DOUBLE, SqlType.VARCHAR)
                .map(kind -> new ResultColumn("c", new ColumnType(kind, 0, 0)))
                .toList();
        Frame frame = new Frame(ROWS, List.of(source, source, source));
        for (int from = 0; from < ROWS; ) {
            Wire.Frame message =
                    FrameEncoder.encode(columns, frame, from, random.nextInt(1, 500), random.nextInt(1, 2000));
            Frame piece = FrameDecoder.decode(Wire.Frame.parseFrom(message.toByteArray()));
            assertThat(piece.rowCount()).isBetween(1, 100);
            for (int row = 0; row < piece.rowCount(); row++, from++) {
                for (FrameColumn column : piece.columns()) {
                    assertThat(column.isNull(row)).isEqualTo(source.isNull(from));
                }
                if (!source.isNull(from)) {
                    assertThat(piece.columns().get(0).getLong(row)).isEqualTo(source.getLong(from));
                    assertThat(piece.columns().get(0).getHigh(row)).isEqualTo(source.getHigh(from));
                    assertThat(Double.compare(piece.columns().get(1).getDouble(row), source.getDouble(from)))
                            .isZero();
                    assertThat(piece.columns().get(2).getString(row)).isEqualTo(source.getString(from));
                }
            }
        }
    }
}
