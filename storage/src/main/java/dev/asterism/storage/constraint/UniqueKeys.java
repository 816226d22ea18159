package dev.asterism.storage.constraint;

import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.index.HashIndex;
import dev.asterism.storage.index.MergedEntries;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableIndex;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import java.util.Map;

/** Checks primary keys, unique keys and unique indexes. A key with a NULL equals no other. */
public final class UniqueKeys {
    private UniqueKeys() {}

    /**
     * Checks that new rows equal neither each other nor an older row.
     *
     * @param table holds the new rows already
     * @param runs for each index, the runs that hold the new rows which are in extents, and no others
     */
    public static void checkInserted(
            TableState table, List<RowSelection> inserted, Map<List<Integer>, List<Run>> runs, Scratch scratch) {
        for (KeyDefinition key : table.definition().keys()) {
            if (key.rejectsDuplicates()) {
                checkRuns(table, key, runs.getOrDefault(key.columnIds(), List.of()), scratch);
                checkTails(table, key, inserted, scratch);
            }
        }
    }

    /** Checks all of a table's rows. */
    public static void checkStored(TableState table, KeyDefinition key, Scratch scratch) {
        checkRuns(table, key, table.runs(key.columnIds()), scratch);
        checkTails(table, key, RowSelection.live(table.parts().all()), scratch);
    }

    /** In key order duplicates are neighbours, and the rest of the index is read from one end to the other. */
    private static void checkRuns(TableState table, KeyDefinition key, List<Run> runs, Scratch scratch) {
        if (runs.isEmpty()) {
            return;
        }
        TableIndex rest = table.index(key).without(runs);
        boolean searchRest = !rest.isEmpty();
        if (!searchRest && runs.size() == 1 && runs.get(0).isKnownDistinct()) {
            return;
        }
        MergedEntries entries = new MergedEntries(runs, table.parts()::isLive, scratch);
        List<FlatVector> previous = null;
        int previousRow = 0;
        while (entries.next()) {
            List<FlatVector> keys = entries.keys();
            int row = entries.row();
            boolean repeats = previous != null
                    && KeySorter.compare(previous, previousRow, keys, row) == 0
                    && !HashIndex.hasNull(keys, row);
            if (repeats || (searchRest && rest.count(keys, row) > 0)) {
                long[] rowId = {entries.rowId()};
                List<FlatVector> values = key.columnIds().stream()
                        .map(id -> table.fetch(id, rowId, 1))
                        .toList();
                throw Violations.duplicate(table.definition(), key, values, 0);
            }
            previous = keys;
            previousRow = row;
        }
    }

    private static void checkTails(TableState table, KeyDefinition key, List<RowSelection> rows, Scratch scratch) {
        for (RowSelection selection : rows) {
            if (table.parts().get(selection.partId()).isTail()) {
                TableIndex index = table.index(key);
                table.read(List.of(selection), key.columnIds(), scratch, (values, rowIds) -> {
                    List<FlatVector> keys = index.keysOf(values);
                    for (int row = 0; row < rowIds.length; row++) {
                        if (index.count(keys, row) > 1) {
                            throw Violations.duplicate(table.definition(), key, values, row);
                        }
                    }
                });
            }
        }
    }
}
