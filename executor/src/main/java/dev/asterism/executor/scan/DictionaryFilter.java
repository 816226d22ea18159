package dev.asterism.executor.scan;

import dev.asterism.executor.evaluate.Evaluators;
import dev.asterism.executor.evaluate.Selector;
import dev.asterism.executor.expression.EvaluationContext;
import dev.asterism.executor.expression.Expression;
import dev.asterism.executor.expression.Expression.Column;
import dev.asterism.executor.expression.Expressions;
import dev.asterism.executor.pipeline.KeySet;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import org.jspecify.annotations.Nullable;

/**
 * A condition on one text column that cannot fail. It is evaluated once for each entry of an extent's dictionary, and
 * blocks are then filtered by their codes. For one thread.
 */
final class DictionaryFilter implements BlockFilter {
    /** A dictionary this many times larger than the rows that have met it is not yet worth evaluating. */
    private static final int ENTRIES_PER_ROW = 4;

    private final int channel;
    private final Selector onEntries;
    private final BlockFilter onRows;
    private final boolean passesNull;
    private @Nullable BytesVector dictionary;
    private long rowsSeen;
    private @Nullable KeyTest passingCodes;

    DictionaryFilter(int channel, Expression condition, BlockFilter onRows, EvaluationContext context) {
        this.channel = channel;
        this.onRows = onRows;
        onEntries = Evaluators.selector(
                Expressions.replaceColumns(condition, column -> new Column(0, column.type())), context);
        passesNull = onEntries.select(
                        Batch.of(1, ConstantVector.ofNull(Layout.BYTES, 1).flatten()), new int[1])
                == 1;
    }

    @Override
    public Coverage coverage(BlockCursor cursor) {
        return onRows.coverage(cursor);
    }

    @Override
    public void apply(BlockCursor cursor) {
        if (cursor.read(channel) instanceof DictionaryBlock block
                && !(passesNull && block.codes().nulls() != null)) {
            KeyTest passing = passingCodes(block.dictionary(), cursor.selected());
            if (passing != null && passing.apply(block.codes(), cursor.selection())) {
                return;
            }
        }
        onRows.apply(cursor);
    }

    @Override
    public double cost() {
        return passingCodes == null ? onRows.cost() : passingCodes.cost();
    }

    private @Nullable KeyTest passingCodes(BytesVector entries, int rows) {
        if (!entries.equals(dictionary)) {
            dictionary = entries;
            passingCodes = null;
            rowsSeen = 0;
        }
        rowsSeen += rows;
        if (passingCodes == null && entries.size() <= ENTRIES_PER_ROW * rowsSeen) {
            int[] codes = new int[entries.size()];
            int count = onEntries.select(Batch.of(entries.size(), entries), codes);
            long[] bitmap = Bitmaps.allocate(entries.size());
            for (int i = 0; i < count; i++) {
                Bitmaps.set(bitmap, codes[i]);
            }
            passingCodes = new KeyTest(new KeySet(0, bitmap), SimdWarmUp.kernels());
        }
        return passingCodes;
    }
}
