package dev.asterism.engine.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.asterism.engine.execution.Budgets;
import dev.asterism.executor.memory.TempSpace;
import dev.asterism.executor.pipeline.Shelf;
import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.cache.MemoryPool;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.LongVector;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The waiting results of a database share one file, which no reader may spoil for the others. */
@Timeout(60)
class ShelfTest {
    @Test
    void interruptingOneReaderLosesNobodysRows(@TempDir Path folder) throws InterruptedException, ExecutionException {
        MemoryPool pool = new BlockCache(1 << 20).pool();
        TempSpace temp = new TempSpace(folder, 1 << 30);
        Shelf shelf = new Budgets(pool, new IdleResults(pool), pool.capacity(), temp).shelf();
        long[] values = new Random(1).longs(100_000).toArray();
        Batch rows = Batch.of(values.length, LongVector.of(values));
        Shelf.Item others = Objects.requireNonNull(shelf.put(rows));

        FutureTask<Boolean> reading = new FutureTask<>(() -> {
            for (int round = 0; round < 20; round++) {
                Shelf.Item own = Objects.requireNonNull(shelf.put(rows));
                assertThat(own.read().rowCount()).isEqualTo(values.length);
                own.remove();
            }
            return true;
        });
        Thread reader = new Thread(reading);
        reader.start();
        while (!reading.isDone()) {
            reader.interrupt();
            LockSupport.parkNanos(20_000);
        }
        assertThat(reading.get()).isTrue();
        assertThat(((LongVector) others.read().flatColumn(0)).values()).isEqualTo(values);
        others.remove();
        assertThat(temp.files()).isZero();
    }
}
