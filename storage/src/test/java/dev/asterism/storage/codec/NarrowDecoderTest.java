package dev.asterism.storage.codec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.LongVector;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NarrowDecoderTest {
    @Test
    void givesWhatTheGeneralDecoderAndNarrowingGive() {
        Random random = new Random(23);
        int decoded = 0;
        for (int round = 0; round < 3000; round++) {
            LongVector vector = vector(random, round % 34);
            byte[] encoded = VectorCodec.encode(vector);
            if (!(Blocks.of(VectorCodec.decode(encoded)) instanceof NarrowBlock expected)) {
                assertThat(NarrowDecoder.decode(encoded, Long.MAX_VALUE)).isNull();
                continue;
            }
            NarrowBlock actual = NarrowDecoder.decode(encoded, expected.base() + expected.maxOffset());
            if (actual != null) {
                decoded++;
                assertThat(actual).hasSameClassAs(expected);
                assertThat(actual.base()).isEqualTo(expected.base());
                assertThat(actual.maxOffset()).isEqualTo(expected.maxOffset());
                assertThat(actual.nulls()).isEqualTo(expected.nulls());
                assertThat(actual.load().values()).isEqualTo(expected.load().values());
            }
        }
        assertThat(decoded).isGreaterThan(2000);
    }

    private static LongVector vector(Random random, int bits) {
        int size = 1 + random.nextInt(random.nextBoolean() ? 20 : 700);
        long[] bases = {0, -5, Long.MIN_VALUE, Long.MAX_VALUE - ((1L << bits) - 1)};
        long base = bases[random.nextInt(bases.length)];
        int runLength = random.nextBoolean() ? 1 : 6;
        int nullPercent = new int[] {0, 0, 20, 100}[random.nextInt(4)];
        long[] values = new long[size];
        long[] nulls = Bitmaps.allocate(size);
        for (int row = 0; row < size; row++) {
            boolean repeats = row > 0 && random.nextInt(runLength) > 0;
            values[row] = repeats ? values[row - 1] : base + random.nextLong(1L << bits);
            if (random.nextInt(100) < nullPercent) {
                Bitmaps.set(nulls, row);
            }
        }
        return new LongVector(values, size, nullPercent == 0 ? null : nulls);
    }
}
