package dev.asterism.storage.snapshot;

import java.util.List;

/** A table's rows in one snapshot. */
public interface TableData {
    /** The exact number of rows that are not deleted. */
    long rowCount();

    /** Extents, then the tail, in the order of insertion. */
    List<Segment> segments();

    /** Estimates for the planner; cheap after the first call. */
    ColumnStatistics statistics(int columnId);
}
