package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@code MIN} and {@code MAX} of text and binary values. */
final class BytesExtreme extends Accumulator {
    /** A reference, an array's header, and room for a short value, which so needs no reservation of its own. */
    private static final int BYTES_PER_GROUP = 56;

    private static final int PREPAID_BYTES = 32;

    private final int wantedSign;
    private byte[] @Nullable [] values = new byte[0][];

    BytesExtreme(Reservation reservation, boolean greatest) {
        super(reservation, BYTES_PER_GROUP, 1);
        wantedSign = greatest ? 1 : -1;
    }

    @Override
    void resize(int groups) {
        values = Arrays.copyOf(values, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        int[] codes = inputs[0] instanceof DictionaryVector coded ? coded.codes() : null;
        BytesVector source =
                (BytesVector) (inputs[0] instanceof DictionaryVector coded ? coded.dictionary() : inputs[0].flatten());
        int[] offsets = source.offsets();
        for (int row = 0; row < count; row++) {
            int entry = codes == null ? row : codes[row];
            offer(groups[row], source.data(), offsets[entry], offsets[entry + 1]);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        BytesExtreme that = (BytesExtreme) other;
        for (int i = 0; i < count; i++) {
            byte[] value = that.values[sources[i]];
            if (value != null) {
                offer(targets[i], value, 0, value.length);
            }
        }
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

    private void offer(int group, byte[] data, int from, int to) {
        byte[] best = values[group];
        if (best == null || wantedSign * Arrays.compareUnsigned(data, from, to, best, 0, best.length) > 0) {
            if (to - from > PREPAID_BYTES) {
                memory.grow(to - from);
            }
            if (best != null && best.length > PREPAID_BYTES) {
                memory.shrink(best.length);
            }
            values[group] = Arrays.copyOfRange(data, from, to);
        }
    }
}
