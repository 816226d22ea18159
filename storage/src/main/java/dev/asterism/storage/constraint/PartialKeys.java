package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.Catalog;
import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableIndex;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Checks partial unique indexes. Such an index holds every row, so the rows that it finds are put to its condition. */
public final class PartialKeys {
    private static final int RIVALS_AT_ONCE = 4096;

    private final TableState table;
    private final KeyDefinition key;
    private final Scratch scratch;
    private final Function<LongVector, int[]> condition;

    /** Rows that have the key of a new row which meets the condition. */
    private final long[] rivals = new long[RIVALS_AT_ONCE];

    private int rivalCount;

    private PartialKeys(Catalog catalog, TableState table, KeyDefinition key, Scratch scratch) {
        this.table = table;
        this.key = key;
        this.scratch = scratch;
        this.condition = scratch.space()
                .conditions()
                .compile(
                        catalog,
                        table.definition(),
                        table,
                        Objects.requireNonNull(key.partial()).sql());
    }

    /** Checks new rows, which the table holds already, against all its rows. */
    public static void checkInserted(Catalog catalog, TableState table, List<RowSelection> inserted, Scratch scratch) {
        for (KeyDefinition key : table.definition().keys()) {
            if (key.isPartlyUnique() && !inserted.isEmpty()) {
                new PartialKeys(catalog, table, key, scratch).check(inserted);
            }
        }
    }

    public static void checkStored(Catalog catalog, TableState table, KeyDefinition key, Scratch scratch) {
        new PartialKeys(catalog, table, key, scratch)
                .check(RowSelection.live(table.parts().all()));
    }

    private void check(List<RowSelection> rows) {
        TableIndex index = table.index(key);
        table.read(rows, key.columnIds(), scratch, (values, rowIds) -> {
            int[] meeting = condition.apply(LongVector.of(rowIds));
            index.find(
                    values.stream()
                            .map(column -> column.gather(meeting, meeting.length))
                            .toList(),
                    (probe, rowId) -> {
                        if (rowId != rowIds[meeting[probe]]) {
                            addRival(rowId);
                        }
                    });
        });
        refuseRivals();
    }

    private void addRival(long rowId) {
        rivals[rivalCount++] = rowId;
        if (rivalCount == rivals.length) {
            scratch.checkCancelled();
            refuseRivals();
        }
    }

    private void refuseRivals() {
        int[] meeting = rivalCount == 0 ? new int[0] : condition.apply(new LongVector(rivals, rivalCount, null));
        rivalCount = 0;
        if (meeting.length > 0) {
            long[] rowId = {rivals[meeting[0]]};
            List<FlatVector> values = key.columnIds().stream()
                    .map(id -> table.fetch(id, rowId, 1))
                    .toList();
            throw Violations.duplicate(table.definition(), key, values, 0);
        }
    }
}
