package dev.asterism.formats.parquet;

import dev.asterism.formats.file.BufferShare;
import dev.asterism.formats.file.FileTable;
import dev.asterism.formats.file.TableRead;
import dev.asterism.formats.file.WorkContext;
import dev.asterism.storage.parallel.OrderedResults;
import dev.asterism.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of some files, in order. A few row groups are decoded at once, each a slice ahead of the reader. */
final class ParquetReader implements FileTable.Reader {
    private static final int MAX_OPEN_GROUPS = 8;

    private final Iterator<TableRead> reads;
    private final WorkContext context;
    private final Set<String> notices = new LinkedHashSet<>(List.of("Parquet"));
    private final OrderedResults<RowGroupCursor.Slice> slices;
    private final List<RowGroupCursor> open = new ArrayList<>();
    private final BufferShare memory;
    private long readyBytes;
    /** About what one open row group needs; unknown until a slice has come. */
    private long groupBytes = -1;

    /** The row groups that are left of the latest file. */
    private Iterator<Supplier<RowGroupCursor>> groups = Collections.emptyIterator();

    private Iterator<Batch> ready = Collections.emptyIterator();

    ParquetReader(Iterator<TableRead> reads, WorkContext context) {
        this.reads = reads;
        this.context = context;
        this.memory = context.newShare();
        this.slices = context.newTasks();
    }

    @Override
    public @Nullable Batch next() {
        while (!ready.hasNext()) {
            context.cancelCheck().run();
            memory.change(-readyBytes);
            readyBytes = 0;
            openGroups();
            if (open.isEmpty()) {
                return null;
            }
            take(slices.take());
        }
        return ready.next();
    }

    private void openGroups() {
        while ((open.isEmpty() || hasRoomForAnother()) && hasGroups()) {
            RowGroupCursor group = groups.next().get();
            open.add(group);
            slices.add(() -> group.nextSlice(memory));
        }
    }

    private boolean hasGroups() {
        while (!groups.hasNext() && reads.hasNext()) {
            TableRead read = reads.next();
            ParquetTable table = (ParquetTable) read.table();
            notices.addAll(table.notices(read.wanted()));
            groups = table.groups(read, context).iterator();
        }
        return groups.hasNext();
    }

    private boolean hasRoomForAnother() {
        return open.size() < Math.min(MAX_OPEN_GROUPS, context.threads() + 1)
                && context.buffers()
                        .hasRoom((open.size() + 1)
                                * (groupBytes >= 0
                                        ? groupBytes
                                        : open.get(open.size() - 1).largestFootprint()));
    }

    private void take(RowGroupCursor.Slice slice) {
        RowGroupCursor group = slice.cursor();
        ready = slice.batches().stream().map(group::finish).iterator();
        readyBytes = slice.reserved();
        groupBytes = Math.max(groupBytes, group.footprint());
        context.bytesRead()
                .accept(group.bytesOf(
                        slice.batches().stream().mapToLong(Batch::rowCount).sum()));
        if (group.isDone()) {
            open.remove(group);
            group.close();
        } else {
            slices.addFirst(() -> group.nextSlice(memory));
        }
        openGroups();
    }

    @Override
    public List<String> notices() {
        return List.copyOf(notices);
    }

    @Override
    public void close() {
        slices.clear();
        open.forEach(RowGroupCursor::close);
        open.clear();
        memory.close();
    }
}
