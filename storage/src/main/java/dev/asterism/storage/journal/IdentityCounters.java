package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.format.Stored;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** How many numbers each identity column has given out. They lie outside transactions, so that writers never wait. */
public final class IdentityCounters {
    private final Map<Key, AtomicLong> counters = new ConcurrentHashMap<>();

    private record Key(long tableId, int columnId) {}

    public long draw(long tableId, int columnId, int count) {
        return counter(tableId, columnId).getAndAdd(count);
    }

    /** Adds a table's counters to an edit, so that no committed number is drawn again after a restart. */
    public void addTo(Stored.Edit.Builder edit, TableDefinition table) {
        for (ColumnDefinition column : table.columns()) {
            if (column.identity() != null) {
                edit.addCountersBuilder()
                        .setTableId(table.id())
                        .setColumnId(column.id())
                        .setDrawn(counter(table.id(), column.id()).get());
            }
        }
    }

    void recover(Stored.IdentityCounter stored) {
        counter(stored.getTableId(), stored.getColumnId()).accumulateAndGet(stored.getDrawn(), Math::max);
    }

    private AtomicLong counter(long tableId, int columnId) {
        return counters.computeIfAbsent(new Key(tableId, columnId), key -> new AtomicLong());
    }
}
