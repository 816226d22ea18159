package dev.asterism.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class VectorCodecTest {
    @Test
    void longsOfEveryWidthAndShapeComeBack() {
        Random random = new Random(1);
        for (int bits = 0; bits <= Long.SIZE; bits++) {
            long mask = bits == Long.SIZE ? -1 : (1L << bits) - 1;
            for (int size : new int[] {0, 1, 2, 63, 64, 65, 1000}) {
                for (int shape = 0; shape < 3; shape++) {
                    long base = random.nextLong();
                    long[] values = new long[size];
                    for (int row = 0; row < size; row++) {
                        long previous = row == 0 ? base : values[row - 1];
                        values[row] = shape == 2 && random.nextInt(5) > 0
                                ? previous
                                : (shape == 1 ? previous : base) + (random.nextLong() & mask);
                    }
                    LongVector decoded =
                            (LongVector) VectorCodec.decode(VectorCodec.encode(new LongVector(values, size, null)));
                    assertThat(decoded.values()).isEqualTo(values);
                }
            }
        }
    }

    @Test
    void sequencesRunsAndNullsTakeLittleRoom() {
        Random random = new Random(1);
        long[] noise = random.longs(8192, 0, 1 << 20).toArray();
        assertThat(bytes(row -> noise[row], null)).isLessThan(8192 * 20 / 8 + 32);
        assertThat(bytes(row -> 1_000_000L * row, null)).isLessThan(32);
        assertThat(bytes(row -> noise[row / 8], null)).isLessThan(1024 + 1024 * 20 / 8 + 32);
        long[] firstIsNull = Bitmaps.allocate(8192);
        Bitmaps.set(firstIsNull, 0);
        assertThat(bytes(row -> row == 0 ? Long.MIN_VALUE : 5, firstIsNull)).isLessThan(1024 + 32);
    }

    private static int bytes(IntToLongFunction value, long[] nulls) {
        return VectorCodec.encode(
                        new LongVector(IntStream.range(0, 8192).mapToLong(value).toArray(), 8192, nulls))
                .length;
    }
}
