package dev.asterism.storage.write;

import dev.asterism.storage.catalog.ColumnDefinition;
import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.constraint.NotNulls;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.ExtentWriter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.extent.StagedExtent;
import dev.asterism.storage.index.Run;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.RowSelection;
import dev.asterism.storage.table.TableFiles;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import dev.asterism.storage.vector.FlatVector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement's new rows for one table. A few wait for the transaction's tail; many go straight to extents. */
final class Inserter {
    private final TableState table;
    private final Scratch scratch;
    private final List<Slice> waiting = new ArrayList<>();
    private final List<Part> adopted = new ArrayList<>();
    private long waitingRows;
    private long waitingBytes;
    private @Nullable ExtentWriter writer;

    /**
     * A table with new rows.
     *
     * @param runs for each index, the runs that were added
     */
    record Inserted(TableState table, List<RowSelection> rows, Map<List<Integer>, List<Run>> runs) {}

    Inserter(TableState table, Scratch scratch) {
        this.table = table;
        this.scratch = scratch;
    }

    void add(List<FlatVector> columns, int rowCount) {
        TableDefinition definition = table.definition();
        for (int position = 0; position < definition.columns().size(); position++) {
            ColumnDefinition column = definition.columns().get(position);
            FlatVector values = columns.get(position);
            if (values.layout() != column.type().layout() || values.size() != rowCount) {
                throw new IllegalArgumentException("the values for column " + column.name() + " do not fit it");
            }
            NotNulls.check(definition, column, values);
        }
        if (writer != null) {
            writer.append(columns, rowCount);
            return;
        }
        Slice slice = new Slice(columns, 0, rowCount);
        waiting.add(slice);
        waitingRows += rowCount;
        waitingBytes += slice.retainedBytes();
        if (waitingRows >= scratch.space().blockRows() || waitingBytes >= TailRows.DUE_BYTES) {
            startWriter();
        }
    }

    private void startWriter() {
        writer = TableFiles.newWriter(table, scratch);
        for (Slice held : waiting) {
            writer.append(held.columns(), held.count());
        }
        waiting.clear();
    }

    void adopt(StagedExtent staged) {
        scratch.checkCancelled();
        Part part = Part.of(staged.moveInto(scratch));
        TableState alone = table.cleared();
        TableState added = alone.withParts(alone.parts().plus(List.of(part)));
        table.definition().columns().forEach(column -> NotNulls.checkStored(added, column, scratch));
        adopted.add(part);
        if (writer == null) {
            startWriter();
        }
    }

    /** Adds the rows to a version of the table with the same definition. */
    Inserted finish(TableState target) {
        if (writer != null) {
            return addExtents(
                    target,
                    Stream.concat(adopted.stream(), writer.finish().stream().map(Part::of))
                            .toList());
        }
        if (waiting.isEmpty()) {
            return new Inserted(target, List.of(), Map.of());
        }
        ExtentSpace space = scratch.space();
        TailRows last = target.openTail(false);
        // Only a statement that succeeds seals a tail, so one that keeps failing must not go on filling it.
        TailRows open = last != null && last.abandonedRows() <= space.blockRows() / 2 ? last : null;
        long tailId = open == null ? space.newId() : open.id();
        return new Inserted(
                target.withTailRows(tailId, false, target.columnIds(), waiting, space.blockRows()),
                List.of(new RowSelection(tailId, open == null ? 0 : open.rowCount(), null)),
                Map.of());
    }

    private Inserted addExtents(TableState target, List<Part> extents) {
        TableState extended = target.withParts(target.parts().plus(extents));
        Map<List<Integer>, List<Run>> runs = new HashMap<>();
        for (List<Integer> columnIds : target.indexes().keySet()) {
            List<Run> added = TableFiles.index(extended, extents, columnIds, scratch);
            runs.put(columnIds, added);
            extended = extended.plusRuns(columnIds, added);
        }
        return new Inserted(extended, RowSelection.live(extents), runs);
    }
}
