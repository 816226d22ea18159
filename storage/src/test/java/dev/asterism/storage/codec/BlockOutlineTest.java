package dev.asterism.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.SortedBlocks;
import dev.asterism.storage.block.Span;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.LongVector;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockOutlineTest {
    private static final int[] SIZES = {1, 2, 127, 128, 129, 257, 1000, 8192};

    @Test
    void readsEveryRowOfEveryForm() {
        int outlined = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            long[] values = values(random, random.nextBoolean());
            long[] nulls = Bitmaps.allocate(values.length);
            Bitmaps.set(nulls, random.nextInt(values.length));
            LongVector vector = new LongVector(values, values.length, random.nextBoolean() ? nulls : null);
            byte[] encoded = VectorCodec.encode(vector);
            BlockOutline outline = BlockOutline.of(encoded);
            if (outline != null) {
                outlined++;
                long[] read = IntStream.range(0, values.length)
                        .mapToLong(row -> vector.isNull(row) && outline.isNull(row)
                                ? values[row]
                                : outline.get(row, bytesOf(encoded)))
                        .toArray();
                assertThat(read).as("seed " + seed).isEqualTo(values);
            }
        }
        assertThat(outlined).isGreaterThan(380);
    }

    @Test
    void findsRangesAsABlockInMemoryDoes() {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            long[] values = values(random, true);
            byte[] encoded = VectorCodec.encode(LongVector.of(values));
            BlockOutline outline = BlockOutline.of(encoded);
            Block block = Blocks.of(LongVector.of(values));
            for (int probe = 0; probe < 20; probe++) {
                long low = values[random.nextInt(values.length)] + random.nextInt(3) - 1;
                long high = probe % 2 == 0 ? low : Math.max(low, values[random.nextInt(values.length)]);
                Span expected = new Span(
                        (int) Arrays.stream(values).filter(value -> value < low).count(), (int) Arrays.stream(values)
                                .filter(value -> value <= high)
                                .count());
                assertThat(SortedBlocks.between(block, values[0], values[values.length - 1], low, high))
                        .as("seed " + seed)
                        .isEqualTo(expected);
                if (outline != null) {
                    assertThat(outline.between(low, high, bytesOf(encoded)))
                            .as("seed " + seed)
                            .isEqualTo(expected);
                }
            }
        }
    }

    @Test
    void readsDoublesUnlessTheyAreCompressed() {
        double[] values = new Random(1).doubles(1000).toArray();
        byte[] encoded = VectorCodec.encode(new DoubleVector(values, values.length, null));
        assertThat(Double.longBitsToDouble(BlockOutline.of(encoded).get(777, bytesOf(encoded))))
                .isEqualTo(values[777]);
        assertThat(BlockOutline.of(VectorCodec.encode(new DoubleVector(new double[1000], 1000, null))))
                .isNull();
    }

    /** Values of any width, which may repeat in runs or rise in even steps. */
    private static long[] values(Random random, boolean sorted) {
        long[] values = new long[SIZES[random.nextInt(SIZES.length)]];
        int shift = random.nextInt(4) == 0 ? 0 : random.nextInt(Long.SIZE);
        int runLength = random.nextBoolean() ? 1 : 1 + random.nextInt(300);
        boolean even = random.nextInt(5) == 0;
        for (int row = 0; row < values.length; row++) {
            boolean repeats = row > 0 && random.nextInt(runLength) > 0;
            values[row] = repeats ? values[row - 1] : even ? 3L * row : random.nextLong() >> shift;
        }
        if (sorted) {
            Arrays.sort(values);
        }
        return values;
    }

    private static BlockOutline.Bytes bytesOf(byte[] encoded) {
        return (offset, length, checksum) -> {
            if (Framing.checksum(encoded, offset, length) != checksum) {
                throw new AssertionError("the strip at " + offset + " has another checksum");
            }
            return Arrays.copyOfRange(encoded, offset, offset + length);
        };
    }
}
