package dev.asterism.storage.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BoundedCacheTest {
    @Test
    void theEntriesUsedLeastRecentlyGoFirst() {
        BoundedCache<Integer, String> entries = new BoundedCache<>(16);
        IntStream.range(0, 16).forEach(key -> entries.put(key, "v"));
        assertThat(entries.get(0)).isNotNull();
        entries.put(16, "v");
        entries.put(17, "too heavy", 2);
        assertThat(IntStream.range(0, 18).filter(key -> entries.get(key) == null))
                .containsExactly(1, 17);
    }

    @Test
    void aValueIsMadeOnceAndReportedWhenItGoes() {
        List<String> evicted = new ArrayList<>();
        BoundedCache<Integer, String> entries = new BoundedCache<>(2, evicted::add);
        entries.computeIfAbsent(1, key -> "one");
        entries.computeIfAbsent(2, key -> "two");
        assertThat(entries.computeIfAbsent(1, key -> "again")).isEqualTo("one");
        entries.computeIfAbsent(3, key -> "three");
        assertThat(evicted).containsExactly("two");
    }
}
