package dev.asterism.storage.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.format.Stored;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowMaskCodecTest {
    @Test
    void positionsComeBackUnderAnyBlockSize() {
        Random random = new Random(1);
        int[] blockSizes = {1, 7, 64, 100, 8192};
        for (int round = 0; round < 200; round++) {
            int oneIn = 1 + random.nextInt(random.nextBoolean() ? 4 : 400);
            int[] positions = IntStream.range(random.nextInt(300), 300 + random.nextInt(9000))
                    .filter(position -> random.nextInt(oneIn) == 0)
                    .toArray();
            RowMask mask = RowMaskCodec.decode(
                    encode(positions, blockSizes[random.nextInt(5)]), blockSizes[random.nextInt(5)]);
            assertThat(mask.count()).isEqualTo(positions.length);
            assertThat(IntStream.iterate(mask.next(0), position -> position >= 0, position -> mask.next(position + 1))
                            .toArray())
                    .isEqualTo(positions);
        }
    }

    @Test
    void theSmallerFormIsChosen() {
        assertThat(encode(new int[] {1_000_000}, 8192).getSerializedSize()).isLessThan(16);
        assertThat(encode(IntStream.range(0, 80_000).toArray(), 8192).getSerializedSize())
                .isLessThan(16);
        assertThat(encode(IntStream.range(0, 40_000).map(i -> 2 * i).toArray(), 8192)
                        .getSerializedSize())
                .isLessThan(10_300);
    }

    private static Stored.Positions encode(int[] positions, int blockRows) {
        RowMask.Builder builder = new RowMask.Builder(blockRows);
        Arrays.stream(positions).forEach(builder::add);
        return RowMaskCodec.encode(builder.build());
    }
}
