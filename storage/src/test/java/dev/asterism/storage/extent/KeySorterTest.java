package dev.asterism.storage.extent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeySorterTest {
    @Test
    void agreesWithComparingRows() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int size = random.nextInt(400);
            List<FlatVector> columns = IntStream.rangeClosed(0, random.nextInt(3))
                    .mapToObj(column -> column(List.of(Layout.values()).get(random.nextInt(4)), size, random))
                    .toList();
            List<Integer> order = Arrays.stream(KeySorter.sort(columns)).boxed().toList();
            assertThat(Set.copyOf(order)).hasSize(size);
            assertThat(order).isSortedAccordingTo((left, right) -> KeySorter.compare(columns, left, columns, right));
        }
    }

    /** Few values, far apart or differing only at their ends, so that rows tie in every word. */
    private static FlatVector column(Layout layout, int size, Random random) {
        long[] bases = {0, Long.MIN_VALUE, Long.MAX_VALUE - 2, -2};
        double[] doubles = {0.0, -0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1, Math.nextUp(1.0), -1};
        VectorBuilder builder = new VectorBuilder(layout, size);
        boolean nullable = random.nextBoolean();
        for (int row = 0; row < size; row++) {
            long value = bases[random.nextInt(4)] + random.nextInt(3);
            if (nullable && random.nextInt(6) == 0) {
                builder.appendNull();
                continue;
            }
            switch (layout) {
                case LONG -> builder.appendLong(value);
                case DOUBLE -> builder.appendDouble(doubles[random.nextInt(doubles.length)]);
                case WIDE -> builder.appendWide(bases[random.nextInt(4)], value);
                case BYTES ->
                    builder.appendString("\0".repeat(random.nextInt(16))
                            + List.of("", "a", "é").get(random.nextInt(3)));
            }
        }
        return builder.build();
    }
}
