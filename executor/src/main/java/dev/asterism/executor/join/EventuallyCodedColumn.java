package dev.asterism.executor.join;

import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.Vector;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A build column that turns into a {@link CodedColumn} once as many of its values have been read as it has rows. Coding
 * costs about as much as grouping that many rows without codes, so it never pays for fewer. Threads may share it.
 */
final class EventuallyCodedColumn implements ColumnSource {
    private final ColumnSource plain;
    private final Supplier<@Nullable CodedColumn> encoder;
    private final AtomicLong readsToGo;
    private volatile @Nullable CodedColumn coded;

    EventuallyCodedColumn(ColumnSource plain, int rowCount, Supplier<@Nullable CodedColumn> encoder) {
        this.plain = plain;
        this.encoder = encoder;
        readsToGo = new AtomicLong(rowCount);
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
        CodedColumn codes = coded;
        return (codes == null ? plain : codes).gather(rows, count);
    }
}
