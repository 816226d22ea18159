package dev.asterism.storage.snapshot;

import dev.asterism.storage.catalog.KeyDefinition;
import dev.asterism.storage.vector.FlatVector;
import java.util.Arrays;
import java.util.List;

/** A table's rows in one snapshot. */
public interface TableData {
    /** The exact number of rows that are not deleted. */
    long rowCount();

    /** Extents and tails, in the order of insertion. */
    List<Segment> segments();

    /** Estimates for the planner; cheap after the first call. */
    ColumnStatistics statistics(int columnId);

    /** The index of one of the table's keys that {@link KeyDefinition#isIndexed}. */
    KeyIndex index(KeyDefinition key);

    /** One column of the rows that the first {@code count} ids name. */
    FlatVector fetch(int columnId, long[] rowIds, int count);

    /** Some columns of one row. */
    default FlatVector[] fetchRow(int[] columnIds, long rowId) {
        return Arrays.stream(columnIds)
                .mapToObj(id -> fetch(id, new long[] {rowId}, 1))
                .toArray(FlatVector[]::new);
    }
}
