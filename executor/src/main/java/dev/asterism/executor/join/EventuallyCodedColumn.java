package dev.asterism.executor.join;

import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.Vector;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A build column that changes to a coded form once enough of its values have been read to repay the coding, and if the
 * encoder then gives one. Threads may share it.
 */
final class EventuallyCodedColumn implements ColumnSource {
    private final ColumnSource plain;
    private final Supplier<@Nullable ColumnSource> encoder;
    private final AtomicLong readsToGo;
    private volatile @Nullable ColumnSource coded;

    EventuallyCodedColumn(ColumnSource plain, int reads, Supplier<@Nullable ColumnSource> encoder) {
        this.plain = plain;
        this.encoder = encoder;
        readsToGo = new AtomicLong(reads);
    }

    @Override
    public Vector load() {
        return plain.load();
    }

    @Override
    public Vector gather(int[] rows, int count) {
        if (coded == null) {
            long before = readsToGo.getAndAdd(-count);
            // One thread crosses the line; the others read plain values meanwhile.
            if (before > 0 && before <= count) {
                coded = encoder.get();
            }
        }
        ColumnSource codes = coded;
        return (codes == null ? plain : codes).gather(rows, count);
    }
}
