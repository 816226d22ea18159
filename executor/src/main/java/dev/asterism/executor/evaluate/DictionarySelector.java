package dev.asterism.executor.evaluate;

import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.Flags;
import dev.asterism.storage.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Tests a condition on one column once for each dictionary entry, or once for a constant. */
final class DictionarySelector implements Selector {
    /** One for each entry that passes, and last for NULL if that passes. */
    private final EntryCache<byte[]> cache;

    private final Flags flags = new Flags();
    private final @Nullable DayCodes days;
    private final int channel;
    private final Selector condition;

    DictionarySelector(int channel, Selector condition, boolean ofDates) {
        this.days = ofDates ? new DayCodes() : null;
        this.channel = channel;
        this.condition = condition;
        this.cache = new EntryCache<>(channel, entries -> {
            int[] selected = new int[entries.rowCount()];
            byte[] passes = new byte[entries.rowCount()];
            for (int i = condition.select(entries, selected) - 1; i >= 0; i--) {
                passes[selected[i]] = 1;
            }
            return passes;
        });
    }

    @Override
    public int select(Batch batch, int[] out) {
        Vector input = batch.column(channel);
        if (input instanceof ConstantVector && batch.rowCount() > 1) {
            int count = condition.select(batch.slice(0, 1), out) * batch.rowCount();
            for (int row = 0; row < count; row++) {
                out[row] = row;
            }
            return count;
        }
        if ((days == null ? input : days.encode(input)) instanceof DictionaryVector column) {
            byte[] passes = cache.get(column);
            if (passes != null) {
                return selectCodes(column, passes, out);
            }
        }
        return condition.select(batch, out);
    }

    private int selectCodes(DictionaryVector column, byte[] passes, int[] out) {
        int[] codes = column.codes();
        long[] nulls = column.nulls();
        byte[] passing = flags.start(column.size());
        for (int row = 0; row < column.size(); row++) {
            passing[row] = passes[nulls != null && Bitmaps.get(nulls, row) ? passes.length - 1 : codes[row]];
        }
        return flags.select(out);
    }
}
