package dev.asterism.storage.cache;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryPoolTest {
    private final BlockCache cache = new BlockCache(1000);
    private final MemoryPool pool = cache.pool();

    private void fillCache() {
        for (int block = 0; block < 20; block++) {
            cache.put(new Slot<>(), "block", 100);
        }
    }

    @Test
    void theCacheHasWhatIsNotReserved() {
        fillCache();
        assertThat(cache.bytes()).isEqualTo(1000);

        assertThat(pool.tryTake(650, pool.capacity())).isTrue();
        assertThat(cache.bytes()).isEqualTo(300);
        fillCache();
        assertThat(cache.bytes()).isEqualTo(300);
        assertThat(pool.tryTake(351, pool.capacity())).isFalse();

        pool.giveBack(650);
        fillCache();
        assertThat(cache.bytes()).isEqualTo(1000);
    }

    @Test
    void filesOnTheHeapLeaveStatementsAQuarter() {
        fillCache();
        assertThat(pool.tryStore(900, 900)).isTrue();
        assertThat(pool.tryStore(1, 900)).isFalse();
        assertThat(cache.bytes()).isEqualTo(100);
        assertThat(pool.tryTake(251, pool.capacity())).isFalse();
        assertThat(pool.tryTake(250, pool.capacity())).isTrue();
        assertThat(cache.bytes()).isZero();
    }
}
