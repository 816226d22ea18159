package dev.asterism.executor.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A scan's filters, for one thread. Those that cannot fail run first, in the order that has so far dropped the most rows
 * for the least work. The others follow as written, so that each sees only rows that those before it kept.
 */
final class FilterChain {
    private static final int MAX_BLOCKS_BETWEEN_SORTS = 32;

    private final List<Step> steps = new ArrayList<>();
    private final int movable;
    private int blocksFiltered;

    private static final class Step {
        final BlockFilter filter;
        boolean needed;
        double rowsIn = 1;
        double rowsDropped = 1;

        Step(BlockFilter filter) {
            this.filter = filter;
        }

        double workPerDroppedRow() {
            return filter.cost() * rowsIn / rowsDropped;
        }
    }

    FilterChain(List<BlockFilter> safe, List<BlockFilter> fallible) {
        safe.forEach(filter -> steps.add(new Step(filter)));
        fallible.forEach(filter -> steps.add(new Step(filter)));
        movable = safe.size();
    }

    /** Whether the block's bounds show that no row of it passes. */
    boolean rulesOut(BlockCursor cursor) {
        for (Step step : steps) {
            Coverage coverage = step.filter.coverage(cursor);
            if (coverage == Coverage.NONE) {
                return true;
            }
            step.needed = coverage == Coverage.SOME;
        }
        return false;
    }

    /** Whether the bounds show that every row passes. Follows {@link #rulesOut} for the same block. */
    boolean passesAll() {
        for (Step step : steps) {
            if (step.needed) {
                return false;
            }
        }
        return true;
    }

    /** Leaves in the cursor the live rows that pass every filter. Follows {@link #rulesOut} for the same block. */
    void apply(BlockCursor cursor) {
        for (int i = 0; i < movable; i++) {
            run(steps.get(i), cursor);
        }
        cursor.dropDeleted();
        for (int i = movable; i < steps.size(); i++) {
            run(steps.get(i), cursor);
        }
        blocksFiltered++;
        if (Integer.bitCount(blocksFiltered) == 1 || blocksFiltered % MAX_BLOCKS_BETWEEN_SORTS == 0) {
            steps.subList(0, movable).sort(Comparator.comparingDouble(Step::workPerDroppedRow));
        }
    }

    private static void run(Step step, BlockCursor cursor) {
        int before = cursor.selected();
        if (step.needed && before > 0) {
            step.filter.apply(cursor);
            step.rowsIn += before;
            step.rowsDropped += before - cursor.selected();
        }
    }
}
