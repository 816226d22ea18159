package dev.asterism.executor.evaluate;

import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Computes a function of one column once for each dictionary entry, and keeps the column's codes. */
final class DictionaryEvaluator implements Evaluator {
    /** The results for the entries; unless it is NULL, the result for a NULL row follows them. */
    private final EntryCache<FlatVector> cache;

    private final @Nullable DayCodes days;
    private final int channel;
    private final Evaluator function;

    DictionaryEvaluator(int channel, Evaluator function, boolean ofDates) {
        this.days = ofDates ? new DayCodes() : null;
        this.channel = channel;
        this.function = function;
        this.cache = new EntryCache<>(channel, entries -> {
            FlatVector results = function.evaluate(entries).flatten();
            int last = entries.rowCount() - 1;
            return results.isNull(last) ? results.gather(Rows.range(0, last), last) : results;
        });
    }

    @Override
    public Vector evaluate(Batch batch) {
        Vector input = batch.column(channel);
        if ((days == null ? input : days.encode(input)) instanceof DictionaryVector column) {
            FlatVector results = cache.get(column);
            if (results != null) {
                Vector coded = recode(column, results);
                // Many days have one year or month, so those group better as numbers than as codes.
                return days == null || coded.layout() == Layout.BYTES ? coded : coded.flatten();
            }
        }
        return function.evaluate(batch);
    }

    private static Vector recode(DictionaryVector column, FlatVector results) {
        int nullCode = column.dictionary().size();
        long[] nulls = column.nulls();
        if (nulls == null || results.size() == nullCode) {
            return new DictionaryVector(results, column.codes(), column.size(), nulls);
        }
        int[] codes = new int[column.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = Bitmaps.get(nulls, row) ? nullCode : column.codes()[row];
        }
        return new DictionaryVector(results, codes, codes.length, null);
    }
}
