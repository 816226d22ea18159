package dev.asterism.executor.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Flags;
import dev.asterism.storage.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RangeKernelsTest {
    @Test
    void vectorAndScalarLoopsKeepTheRowsInTheRange() {
        SimdRanges simd = SimdRanges.load();
        assertThat(simd).as("this module's tests run with the vector module").isNotNull();
        Random random = new Random(7);
        Flags flags = new Flags();
        for (int trial = 0; trial < 600; trial++) {
            int largest = List.of(0xFF, 0xFFFF, Integer.MAX_VALUE).get(trial % 3);
            int size = 1 + random.nextInt(300);
            int[] offsets = IntStream.generate(() -> offset(random, largest))
                    .limit(size)
                    .toArray();
            int first = offset(random, largest);
            int second = random.nextBoolean() ? offsets[0] : offset(random, largest);
            int low = Math.min(first, second);
            int high = Math.max(first, second);
            NarrowBlock block = block(offsets, largest);
            int[] expected = IntStream.range(0, size)
                    .filter(row -> offsets[row] >= low && offsets[row] <= high)
                    .toArray();
            int[] rows = new int[size];

            NarrowKernels.between(block, low, high, flags.start(size));
            assertThat(Arrays.copyOf(rows, flags.select(rows))).isEqualTo(expected);

            long[] bitmap = Bitmaps.allocate(size);
            IntStream.range(0, size).forEach(row -> Bitmaps.set(bitmap, row));
            simd.keepBetween(block, low, high, bitmap);
            assertThat(Arrays.copyOf(rows, Rows.of(bitmap, size, rows))).isEqualTo(expected);

            int[] all = Rows.range(0, size);
            NarrowKernels.between(block, low, high, all, size, flags.start(size));
            assertThat(Arrays.copyOf(all, flags.keep(all))).isEqualTo(expected);
        }
    }

    /** Often an extreme, or a value at which the sign of a narrow integer changes. */
    private static int offset(Random random, int largest) {
        return random.nextBoolean()
                ? random.nextInt(largest)
                : List.of(0, largest / 2, largest / 2 + 1, largest).get(random.nextInt(4));
    }

    private static NarrowBlock block(int[] offsets, int largest) {
        byte[] bytes = new byte[offsets.length];
        char[] chars = new char[offsets.length];
        for (int row = 0; row < offsets.length; row++) {
            bytes[row] = (byte) offsets[row];
            chars[row] = (char) offsets[row];
        }
        return switch (largest) {
            case 0xFF -> new NarrowBlock.OfBytes(0, largest, bytes, null);
            case 0xFFFF -> new NarrowBlock.OfChars(0, largest, chars, null);
            default -> new NarrowBlock.OfInts(0, largest, offsets, null);
        };
    }
}
