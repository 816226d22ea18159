package dev.asterism.executor.hash;

import dev.asterism.executor.memory.Allowance;
import java.util.Arrays;

/** Rows of a fixed number of words, zero until written, in pages. The first page starts small. */
final class PagedWords {
    private static final int PAGE_SHIFT = 11;
    private static final int PAGE_ROWS = 1 << PAGE_SHIFT;

    private final int width;
    private final Allowance memory;
    private long[][] pages = {{}};
    private int capacity;

    PagedWords(int width, Allowance memory) {
        this.width = width;
        this.memory = memory;
    }

    void ensureRows(int rows) {
        while (capacity < rows) {
            grow();
        }
    }

    long[] page(int row) {
        return pages[row >>> PAGE_SHIFT];
    }

    /** Where a row starts in its {@link #page}. */
    int offset(int row) {
        return (row & (PAGE_ROWS - 1)) * width;
    }

    long get(int row, int word) {
        return page(row)[offset(row) + word];
    }

    private void grow() {
        int added = Math.min(PAGE_ROWS, Math.max(16, capacity));
        memory.grow((long) Long.BYTES * width * added);
        if (capacity < PAGE_ROWS) {
            pages[0] = Arrays.copyOf(pages[0], (capacity + added) * width);
        } else {
            int page = capacity >>> PAGE_SHIFT;
            if (page == pages.length) {
                pages = Arrays.copyOf(pages, 2 * page);
            }
            pages[page] = new long[PAGE_ROWS * width];
        }
        capacity += added;
    }
}
