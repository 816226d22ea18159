package dev.asterism.executor.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Flags;
import dev.asterism.storage.vector.Rows;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScanKernelsTest {
    @Test
    void vectorAndScalarLoopsKeepTheRowsInTheRange() {
        SimdKernels simd = SimdKernels.load();
        assertThat(simd).as("this module's tests run with the vector module").isNotNull();
        Random random = new Random(7);
        Flags flags = new Flags();
        for (int trial = 0; trial < 600; trial++) {
            int largest = List.of(0xFF, 0xFFFF, Integer.MAX_VALUE).get(trial % 3);
            int size = 1 + random.nextInt(300);
            int[] offsets = offsets(random, largest, size);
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
            block.offsetsOf(all, 0, size, rows);
            NarrowKernels.between(rows, size, low, high, flags.start(size));
            assertThat(Arrays.copyOf(all, flags.keep(all))).isEqualTo(expected);
        }
    }

    @Test
    void aFoldedBitmapKeepsTheRowsThatShareABitWithAKey() {
        SimdKernels simd = SimdKernels.load();
        Random random = new Random(8);
        for (int trial = 0; trial < 200; trial++) {
            int largest = trial % 2 == 0 ? 0xFF : 0xFFFF;
            int[] offsets = offsets(random, largest, 1 + random.nextInt(300));
            int first = random.nextInt(100_000);
            long[] keys = Bitmaps.allocate(first + largest + 1);
            Set<Integer> folded = new HashSet<>();
            random.ints(random.nextInt(900), 0, first + largest + 1).forEach(key -> {
                Bitmaps.set(keys, key);
                folded.add(key % SimdKernels.FOLDED_BITS);
            });
            long[] bitmap = Bitmaps.allSet(offsets.length);
            simd.keepFolded(block(offsets, largest), SimdKernels.fold(keys), first, bitmap);
            int[] rows = new int[offsets.length];
            assertThat(Arrays.copyOf(rows, Rows.of(bitmap, rows.length, rows)))
                    .isEqualTo(IntStream.range(0, rows.length)
                            .filter(row -> folded.contains((first + offsets[row]) % SimdKernels.FOLDED_BITS))
                            .toArray());
        }
    }

    /** This takes whichever loops the JVM and the processor allow. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSelectionKeepsTheRowsThatAreInEverySet(boolean vectors) {
        SimdKernels simd = vectors ? SimdKernels.load() : null;
        Random random = new Random(9);
        Selection selection = new Selection(simd);
        for (int trial = 0; trial < 300; trial++) {
            int size = 1 + random.nextInt(1500);
            IntStream expected = IntStream.range(0, size);
            selection.selectAll(size);
            for (int test = 0; test < 3; test++) {
                int largest = List.of(0xFF, 2000, 0xFFFF, 200_000).get(random.nextInt(4));
                int[] offsets = offsets(random, largest, size);
                long[] keys = Bitmaps.allocate(largest + 1);
                int from = random.nextBoolean() ? 0 : largest - largest / 3;
                random.ints(largest >> random.nextInt(7), from, largest + 1).forEach(key -> Bitmaps.set(keys, key));
                assertThat(new KeyTest(new KeySet(0, keys), simd).apply(block(offsets, largest), selection))
                        .isTrue();
                expected = expected.filter(row -> Bitmaps.get(keys, offsets[row]));
            }
            assertThat(Arrays.copyOf(selection.rows(), selection.count())).isEqualTo(expected.toArray());
        }
    }

    private static int[] offsets(Random random, int largest, int size) {
        return IntStream.generate(() -> offset(random, largest)).limit(size).toArray();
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
            case 2000, 0xFFFF -> new NarrowBlock.OfChars(0, largest, chars, null);
            default -> new NarrowBlock.OfInts(0, largest, offsets, null);
        };
    }
}
