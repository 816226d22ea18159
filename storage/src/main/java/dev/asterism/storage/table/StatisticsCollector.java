package dev.asterism.storage.table;

import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.extent.BoundsBuilder;
import dev.asterism.storage.extent.DistinctSketch;
import dev.asterism.storage.extent.StoredColumn;
import dev.asterism.storage.snapshot.ColumnStatistics;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.VectorBuilder;

/** Sums up a column's sketches and bounds over all parts, without reading a block. */
final class StatisticsCollector {
    private StatisticsCollector() {}

    static ColumnStatistics collect(TableState table, int columnId) {
        DataType type = table.definition().column(columnId).type();
        DistinctSketch sketch = new DistinctSketch();
        VectorBuilder allBounds = new VectorBuilder(type.layout(), 0);
        long rows = 0;
        long nulls = 0;
        for (Part part : table.parts().all()) {
            if (part.liveCount() > 0) {
                StoredColumn column = table.column(part, columnId);
                column.addTo(sketch);
                BlockBounds bounds = column.bounds();
                allBounds.appendAll(bounds.minimums());
                allBounds.appendAll(bounds.maximums());
                rows += part.rows().rowCount();
                for (int block = 0; block < part.rows().blockCount(); block++) {
                    nulls += bounds.nullCount(block);
                }
            }
        }
        if (rows == 0) {
            return new ColumnStatistics(0, 0, null, null);
        }
        BoundsBuilder overall = new BoundsBuilder(type.layout());
        overall.add(allBounds.build(), 0, allBounds.size());
        BlockBounds extremes = overall.build();
        return new ColumnStatistics(
                Math.min(Math.rint(sketch.estimate()), (double) Math.min(table.rowCount(), rows - nulls)),
                (double) nulls / rows,
                KeyForm.of(type).valueOfBound(type, extremes.minimums(), 0),
                KeyForm.of(type).valueOfBound(type, extremes.maximums(), 0));
    }
}
