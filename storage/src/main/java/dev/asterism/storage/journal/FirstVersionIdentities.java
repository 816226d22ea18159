package dev.asterism.storage.journal;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.NamedObject;
import dev.asterism.storage.catalog.SequenceDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** In format version 1 an identity column counted by itself. Opening gives it a sequence that goes on from there. */
final class FirstVersionIdentities {
    private final Map<NamedObject.Whole, Stored.Identity> identities = new HashMap<>();
    private final Map<NamedObject.Whole, Long> drawn = new HashMap<>();

    void read(Stored.Edit edit) {
        for (Stored.Table table : edit.getCatalog().getTablesList()) {
            for (Stored.Column column : table.getColumnsList()) {
                if (column.hasIdentity() && column.getIdentity().getSequenceId() == 0) {
                    identities.put(new NamedObject.Whole(table.getId(), column.getId()), column.getIdentity());
                }
            }
        }
        for (Stored.IdentityCounter counter : edit.getCountersList()) {
            drawn.merge(
                    new NamedObject.Whole(counter.getTableId(), counter.getColumnId()), counter.getDrawn(), Math::max);
        }
    }

    /** Writes nothing. The next checkpoint stores the sequences, and no commit is logged before that. */
    Catalog withSequences(Catalog catalog, SequenceCounters counters, LongSupplier ids) {
        Catalog upgraded = catalog;
        for (TableDefinition table : identities.isEmpty() ? List.<TableDefinition>of() : catalog.tables()) {
            for (ColumnDefinition column : table.columns()) {
                NamedObject.Whole whole = new NamedObject.Whole(table.id(), column.id());
                Stored.Identity old = identities.get(whole);
                if (old == null) {
                    continue;
                }
                long id = ids.getAsLong();
                SequenceDefinition sequence = sequence(column.type(), old, id);
                SequenceCounter counter = counters.of(sequence);
                long count = Math.max(0, drawn.getOrDefault(whole, 0L) - old.getOrigin());
                counter.set(SequenceCounter.advanced(sequence, counter.position(), count));
                String name = SequenceDefinition.nameFor(upgraded, table, column);
                upgraded = upgraded.withObject(new NamedObject(id, table.schema(), name, sequence).asPartOf(whole))
                        .withTable(upgraded.table(table.id())
                                .withColumn(column.withIdentity(new ColumnDefinition.Identity(old.getAlways(), id))));
            }
        }
        return upgraded;
    }

    private static SequenceDefinition sequence(DataType type, Stored.Identity old, long counterId) {
        long start = old.getStart();
        long largest = SequenceDefinition.largest(type);
        boolean ascends = old.getIncrement() > 0;
        return new SequenceDefinition(
                type,
                start,
                old.getIncrement(),
                Math.min(start, ascends ? 1 : -largest - 1),
                Math.max(start, ascends ? largest : -1),
                false,
                counterId,
                start);
    }
}
