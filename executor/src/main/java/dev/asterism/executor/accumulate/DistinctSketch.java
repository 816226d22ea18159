package dev.asterism.executor.accumulate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code APPROX_COUNT_DISTINCT}. A group lists its first few hashes, and so is counted exactly and cheaply; past that
 * it has an UltraLogLog sketch, with a standard error of about 1.2%.
 */
final class DistinctSketch extends Accumulator {
    private static final int PRECISION = 12;
    private static final int MAX_LISTED = 64;
    private static final int BYTES_PER_GROUP = 32;
    private static final long[] NO_HASHES = {};

    private final KeyBatch keys;
    private long[][] listed = {};
    private @Nullable UltraLogLog[] sketches = {};

    DistinctSketch(Reservation reservation, DataType type) {
        super(reservation, BYTES_PER_GROUP, 1);
        keys = new KeyBatch(List.of(type));
    }

    @Override
    void resize(int groups) {
        int before = listed.length;
        listed = Arrays.copyOf(listed, groups);
        Arrays.fill(listed, before, groups, NO_HASHES);
        sketches = Arrays.copyOf(sketches, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        keys.load(inputs, count);
        for (int row = 0; row < count; row++) {
            addHash(groups[row], keys.longHash(row));
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        DistinctSketch that = (DistinctSketch) other;
        for (int i = 0; i < count; i++) {
            UltraLogLog sketch = that.sketches[sources[i]];
            if (sketch != null) {
                sketch(targets[i]).add(sketch);
            }
            for (long hash : that.listed[sources[i]]) {
                addHash(targets[i], hash);
            }
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        long[] counts = new long[count];
        for (int i = 0; i < count; i++) {
            UltraLogLog sketch = sketches[from + i];
            counts[i] = sketch == null ? listed[from + i].length : Math.round(sketch.getDistinctCountEstimate());
        }
        return new LongVector(counts, count, null);
    }

    private void addHash(int group, long hash) {
        long[] hashes = listed[group];
        for (long known : hashes) {
            if (known == hash) {
                return;
            }
        }
        if (sketches[group] != null || hashes.length == MAX_LISTED) {
            sketch(group).add(hash);
        } else {
            memory.grow(Long.BYTES);
            listed[group] = Arrays.copyOf(hashes, hashes.length + 1);
            listed[group][hashes.length] = hash;
        }
    }

    private UltraLogLog sketch(int group) {
        UltraLogLog sketch = sketches[group];
        if (sketch == null) {
            memory.grow((1L << PRECISION) - (long) Long.BYTES * listed[group].length);
            sketch = UltraLogLog.create(PRECISION);
            for (long hash : listed[group]) {
                sketch.add(hash);
            }
            listed[group] = NO_HASHES;
            sketches[group] = sketch;
        }
        return sketch;
    }
}
