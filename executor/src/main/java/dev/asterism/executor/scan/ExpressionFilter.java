package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Selector;
import java.util.function.Predicate;

/** Any condition, evaluated on the selected rows. For one thread. */
final class ExpressionFilter implements BlockFilter {
    private static final int COST = 6;

    private final Selector selector;
    private final Predicate<BlockCursor> mayPass;
    private int[] passed = {};

    ExpressionFilter(Selector selector, Predicate<BlockCursor> mayPass) {
        this.selector = selector;
        this.mayPass = mayPass;
    }

    @Override
    public Coverage coverage(BlockCursor cursor) {
        return mayPass.test(cursor) ? Coverage.SOME : Coverage.NONE;
    }

    @Override
    public void apply(BlockCursor cursor) {
        if (passed.length < cursor.selected()) {
            passed = new int[cursor.rowCount()];
        }
        int count = selector.select(cursor.batch(), passed);
        if (count < cursor.selected()) {
            int[] rows = cursor.selection().rows();
            for (int i = 0; i < count; i++) {
                rows[i] = rows[passed[i]];
            }
            cursor.selection().keep(count);
        }
    }

    @Override
    public double cost() {
        return COST;
    }
}
