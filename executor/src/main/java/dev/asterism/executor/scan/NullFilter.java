package dev.asterism.executor.scan;

import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expression.IsNull;
import dev.asterism.executor.expression.Expression.Not;
import dev.asterism.executor.plan.ScanExec;
import dev.asterism.executor.plan.ScanExec.ScanColumn;
import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import org.jspecify.annotations.Nullable;

/** {@code IS NULL} or {@code IS NOT NULL} of an integer column, which reads only a block's bitmap. Threads may share it. */
record NullFilter(int channel, boolean keepsNulls) implements BlockFilter {

    /** Null for any other condition. */
    static @Nullable NullFilter of(Expression condition, ScanExec scan) {
        Expression test = condition instanceof Not not ? not.operand() : condition;
        return test instanceof IsNull isNull
                        && isNull.operand() instanceof Column column
                        && column.type().layout() == Layout.LONG
                        && !ScanColumn.isPseudo(
                                scan.columns().get(column.channel()).id())
                ? new NullFilter(column.channel(), condition instanceof IsNull)
                : null;
    }

    @Override
    public Coverage coverage(BlockCursor cursor) {
        int nulls = cursor.bounds(channel).nullCount(cursor.block());
        int passing = keepsNulls ? nulls : cursor.rowCount() - nulls;
        return passing == 0 ? Coverage.NONE : passing == cursor.rowCount() ? Coverage.ALL : Coverage.SOME;
    }

    @Override
    public void apply(BlockCursor cursor) {
        Block block = cursor.read(channel);
        long[] nulls = block instanceof NarrowBlock narrow
                ? narrow.nulls()
                : block.load().flatten().nulls();
        if (!keepsNulls) {
            cursor.selection().drop(nulls);
            return;
        }
        long[] present = Bitmaps.allSet(cursor.rowCount());
        for (int word = 0; nulls != null && word < present.length; word++) {
            present[word] &= ~nulls[word];
        }
        cursor.selection().drop(present);
    }
}
