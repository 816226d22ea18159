package dev.asterism.executor.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.storage.vector.Bitmaps;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class KeySetTest {
    @Test
    void ranksAndCountsAgreeWithASortedSet() {
        Random random = new Random(1);
        for (long minimum : new long[] {0, -130, 19_920_101, Long.MIN_VALUE, Long.MAX_VALUE - 300}) {
            TreeSet<Long> expected = new TreeSet<>();
            long origin = KeySet.originOf(minimum);
            long[] words = new long[KeySet.wordsFor(minimum, minimum + 300)];
            for (int i = 0; i < 100; i++) {
                long key = minimum + random.nextInt(301);
                expected.add(key);
                Bitmaps.set(words, (int) (key - origin));
            }
            KeySet keys = new KeySet(origin, words);

            // Near the ends of the range the probes wrap around to the other end.
            for (int offset = -200; offset < 500; offset++) {
                long value = minimum + offset;
                int rank = expected.contains(value) ? expected.headSet(value).size() : -1;
                assertThat(keys.rankOf(value)).isEqualTo(rank);
                assertThat(keys.countBetween(Long.MIN_VALUE, value))
                        .isEqualTo(expected.headSet(value, true).size());
                assertThat(keys.countBetween(value, Long.MAX_VALUE))
                        .isEqualTo(expected.tailSet(value).size());
            }
        }
    }
}
