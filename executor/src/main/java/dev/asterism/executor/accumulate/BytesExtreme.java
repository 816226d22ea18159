package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code MIN} and {@code MAX} of values in the layout of bytes. */
final class BytesExtreme extends Accumulator {
    /** A reference, an array's header, and room for a short value, which so needs no reservation of its own. */
    private static final int BYTES_PER_GROUP = 56;

    private static final int PREPAID_BYTES = 32;

    private final KeyForm form;
    private final boolean plain;
    private final int wantedSign;
    private byte[] @Nullable [] values = new byte[0][];
    /** The same array where values are their own keys. */
    private byte[] @Nullable [] keys = values;

    BytesExtreme(Reservation reservation, DataType type, boolean greatest) {
        super(reservation, KeyForm.isPlain(type) ? BYTES_PER_GROUP : 2 * BYTES_PER_GROUP, 1);
        form = KeyForm.of(type);
        plain = KeyForm.isPlain(type);
        wantedSign = greatest ? 1 : -1;
    }

    @Override
    void resize(int groups) {
        values = Arrays.copyOf(values, groups);
        keys = plain ? values : Arrays.copyOf(keys, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        Vector input = plain ? inputs[0] : inputs[0].flatten();
        if (input instanceof NumericVector numbers && values.length <= count / 2) {
            acceptBestOfEach(groups, numbers);
        } else {
            acceptAll(groups, input, count);
        }
    }

    /** Finds each group's best row among the unscaled values, so that only those rows are turned into bytes. */
    private void acceptBestOfEach(int[] groups, NumericVector numbers) {
        long[] unscaled = numbers.unscaled().values();
        int[] best = new int[values.length];
        Arrays.fill(best, -1);
        for (int row = 0; row < numbers.size(); row++) {
            int known = best[groups[row]];
            if (known < 0 || wantedSign * Long.compare(unscaled[row], unscaled[known]) > 0) {
                best[groups[row]] = row;
            }
        }
        int[] rows = Arrays.stream(best).filter(row -> row >= 0).toArray();
        acceptAll(Rows.gather(groups, rows, rows.length), numbers.gather(rows, rows.length), rows.length);
    }

    private void acceptAll(int[] groups, Vector input, int count) {
        int[] codes = input instanceof DictionaryVector coded ? coded.codes() : null;
        BytesVector source =
                (BytesVector) (input instanceof DictionaryVector coded ? coded.dictionary() : input.flatten());
        BytesVector sourceKeys = (BytesVector) form.keys(source);
        int[] offsets = sourceKeys.offsets();
        for (int row = 0; row < count; row++) {
            int entry = codes == null ? row : codes[row];
            if (isBetter(groups[row], sourceKeys.data(), offsets[entry], offsets[entry + 1])) {
                byte[] key = sourceKeys.getBytes(entry);
                keep(groups[row], key, plain ? key : source.getBytes(entry));
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        BytesExtreme that = (BytesExtreme) other;
        for (int i = 0; i < count; i++) {
            byte[] key = that.keys[sources[i]];
            if (key != null && isBetter(targets[i], key, 0, key.length)) {
                keep(targets[i], key, that.values[sources[i]]);
            }
        }
    }

    @Override
    public boolean hasSafeResults() {
        return true;
    }

    @Override
    public FlatVector result(int from, int count) {
        VectorBuilder out = new VectorBuilder(Layout.BYTES, count);
        for (int group = from; group < from + count; group++) {
            byte[] value = values[group];
            if (value == null) {
                out.appendNull();
            } else {
                out.appendBytes(value, 0, value.length);
            }
        }
        return out.build();
    }

    private boolean isBetter(int group, byte[] key, int from, int to) {
        byte[] best = keys[group];
        return best == null || wantedSign * Arrays.compareUnsigned(key, from, to, best, 0, best.length) > 0;
    }

    private void keep(int group, byte[] key, byte[] value) {
        replace(values, group, value);
        if (!plain) {
            replace(keys, group, key);
        }
    }

    private void replace(byte[] @Nullable [] held, int group, byte[] bytes) {
        byte[] before = held[group];
        if (bytes.length > PREPAID_BYTES) {
            memory.grow(bytes.length);
        }
        if (before != null && before.length > PREPAID_BYTES) {
            memory.shrink(before.length);
        }
        held[group] = bytes;
    }
}
