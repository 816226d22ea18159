package dev.asterism.storage.rollup;

import dev.asterism.storage.catalog.TableDefinition;
import dev.asterism.storage.commit.Versions;
import dev.asterism.storage.extent.Extent;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.extent.ExtentWriter;
import dev.asterism.storage.extent.Scratch;
import dev.asterism.storage.extent.Slice;
import dev.asterism.storage.file.FileKind;
import dev.asterism.storage.snapshot.Snapshot;
import dev.asterism.storage.table.Part;
import dev.asterism.storage.table.TableState;
import dev.asterism.storage.table.TailRows;
import dev.asterism.storage.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a version of a rollup's rows, by appending to an earlier one. Few rows stay in memory, and many go to files. */
public final class RollupWriter implements AutoCloseable {
    private final ExtentSpace space;
    private final Versions versions;
    /** Null if the rows start afresh. */
    private final @Nullable TableState uncorrected;

    private final boolean isShared;
    private final Scratch scratch;
    private final List<Slice> waiting = new ArrayList<>();
    private TableState earlier;
    private @Nullable ExtentWriter writer;
    private long waitingBytes;
    private long rowCount;

    RollupWriter(
            ExtentSpace space,
            Versions versions,
            TableState earlier,
            @Nullable TableState uncorrected,
            boolean isShared,
            Runnable checkCancelled) {
        this.space = space;
        this.versions = versions;
        this.earlier = earlier;
        this.uncorrected = uncorrected;
        this.isShared = isShared;
        this.scratch = new Scratch(space, checkCancelled);
    }

    public void append(Batch batch) {
        if (batch.rowCount() == 0) {
            return;
        }
        Slice slice = new Slice(
                IntStream.range(0, batch.columnCount())
                        .mapToObj(batch::flatColumn)
                        .toList(),
                0,
                batch.rowCount());
        waiting.add(slice);
        waitingBytes += slice.bytes();
        rowCount += batch.rowCount();
        if (writer == null && (rowCount >= space.blockRows() || waitingBytes >= TailRows.DUE_BYTES)) {
            TableDefinition definition = earlier.definition();
            writer = new ExtentWriter(scratch, FileKind.GROUPS, earlier.columnIds(), earlier.types(earlier.columnIds()))
                    .sortingBy(definition.sortColumnIds().stream()
                            .map(definition::position)
                            .toList());
        }
        if (writer != null) {
            for (Slice each : waiting) {
                writer.append(each.columns(), each.count());
            }
            waiting.clear();
        }
    }

    /** Leaves out some rows of the earlier version. */
    public void remove(long[] rowIds) {
        earlier = earlier.withDeleted(RowChanges.masksOf(rowIds, earlier));
    }

    /** How many rows have been appended. */
    public long rowCount() {
        return rowCount;
    }

    /** The rows, which sum up some tables of a snapshot. The caller closes them. */
    public RollupRows finish(Snapshot snapshot, Set<Long> tableIds, RollupRows.Facts facts) {
        Map<Long, TableState> basis = new HashMap<>();
        tableIds.forEach(id -> basis.put(id, RollupRows.stateIn(snapshot, id)));
        return finish(basis, facts);
    }

    /** The rows, which sum up what another version does. The caller closes them. */
    public RollupRows finish(RollupRows sameBasis, RollupRows.Facts facts) {
        return finish(sameBasis.basis, facts);
    }

    private RollupRows finish(Map<Long, TableState> basis, RollupRows.Facts facts) {
        List<Extent> extents = writer == null ? List.of() : writer.finish();
        TableState rows = extents.isEmpty()
                ? withTail()
                : earlier.withParts(
                        earlier.parts().plus(extents.stream().map(Part::of).toList()));
        RollupRows result =
                new RollupRows(space, versions, rows, uncorrected == null ? rows : uncorrected, basis, facts);
        versions.adopt(extents);
        scratch.release(extents);
        return result;
    }

    /** Versions share a tail, to which only its latest version may append. Private rows stay out of it. */
    private TableState withTail() {
        if (waiting.isEmpty()) {
            return earlier;
        }
        Part last = earlier.parts().last();
        if (isShared && last != null && last.rows() instanceof TailRows rows) {
            synchronized (rows.tail()) {
                if (earlier.openTail(true) != null) {
                    return withTail(rows.id());
                }
            }
        }
        return withTail(space.newId());
    }

    private TableState withTail(long id) {
        return earlier.withTailRows(id, true, earlier.columnIds(), waiting, space.blockRows());
    }

    @Override
    public void close() {
        scratch.close();
    }
}
