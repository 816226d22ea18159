package dev.asterism.executor.join;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Sink;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Cuts one thread's rows into pages. */
final class PageWriter implements Sink {
    private final List<DataType> types;
    private final Allowance openPage;
    private final Reservation memory;
    private final List<Batch> pages = new ArrayList<>();
    private List<VectorBuilder> columns;
    private int rowCount;
    private long openBytes;

    PageWriter(List<DataType> types, Reservation memory) {
        this.types = types;
        this.memory = memory;
        openPage = new Allowance(memory);
        columns = newColumns(0);
    }

    @Override
    public void add(Batch batch, int morsel) {
        Batch flat = batch.compact();
        int from = 0;
        while (from < flat.rowCount()) {
            int count = Math.min(flat.rowCount() - from, PagedColumn.PAGE_ROWS - rowCount);
            for (int channel = 0; channel < columns.size(); channel++) {
                columns.get(channel).appendRange(flat.flatColumn(channel), from, count);
            }
            from += count;
            rowCount += count;
            reserveOpenPage();
            if (rowCount == PagedColumn.PAGE_ROWS) {
                Batch page = takeOpenPage();
                memory.grow(page.retainedBytes());
                pages.add(page);
                columns = newColumns(PagedColumn.PAGE_ROWS);
            }
        }
    }

    List<DataType> types() {
        return types;
    }

    /** Takes over another writer's rows. */
    void absorb(PageWriter other) {
        pages.addAll(other.pages);
        add(other.takeOpenPage(), 0);
    }

    /** The full pages, then one that is not full and may be empty. */
    List<Batch> finish() {
        Batch last = takeOpenPage();
        memory.grow(last.retainedBytes());
        pages.add(last);
        return pages;
    }

    /** Gives up the rows, and each page's memory once it has been taken. No rows may follow. */
    void handOver(Consumer<Batch> taker) {
        finish();
        columns = newColumns(0);
        while (!pages.isEmpty()) {
            Batch page = pages.remove(pages.size() - 1);
            taker.accept(page);
            memory.shrink(page.retainedBytes());
        }
    }

    /** What the page that is filling holds, and may soon hold again. */
    long openBytes() {
        return openBytes;
    }

    private void reserveOpenPage() {
        long bytes = 0;
        for (VectorBuilder column : columns) {
            bytes += column.retainedBytes();
        }
        openPage.grow(bytes - openBytes);
        openBytes = bytes;
    }

    private Batch takeOpenPage() {
        Batch page =
                Batch.of(rowCount, columns.stream().map(VectorBuilder::build).toList());
        rowCount = 0;
        openBytes = 0;
        openPage.close();
        return page;
    }

    private List<VectorBuilder> newColumns(int expectedRows) {
        return types.stream()
                .map(type -> new VectorBuilder(type.layout(), expectedRows))
                .toList();
    }
}
