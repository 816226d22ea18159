package dev.asterism.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.column.values.bitpacking.Packer;
import org.junit.jupiter.api.Test;

class RunsTest {
    private static final int COUNT = 400;

    @Test
    void packedValuesOfEveryWidthAreReadFromAnyPlace() throws IOException {
        Random random = new Random(1);
        for (int width = 1; width <= Integer.SIZE; width++) {
            int unused = Integer.SIZE - width;
            int[] values = random.ints(COUNT).map(value -> value >>> unused).toArray();
            byte[] packed = new byte[COUNT / 8 * width];
            for (int group = 0; group < COUNT / 8; group++) {
                Packer.LITTLE_ENDIAN.newBytePacker(width).pack8Values(values, 8 * group, packed, group * width);
            }
            Runs runs = Runs.packed(ByteBuffer.wrap(packed), width);
            int from = 0;
            while (from < COUNT) {
                int to = Math.min(COUNT, from + 1 + random.nextInt(30));
                assertThat(runs.read(to - from))
                        .as("width %d from %d", width, from)
                        .isEqualTo(Arrays.copyOfRange(values, from, to));
                from = to;
            }
        }
    }
}
