package dev.asterism.executor.accumulate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * {@code COUNT(DISTINCT)} of one 64-bit value. A group's values are the bits of words, and only the words are hashed. So
 * keys that lie close together, as ids do, take a table up to 64 times smaller than their number.
 */
final class DistinctIntegerCount extends Accumulator {
    private static final List<DataType> KEY_TYPES = List.of(DataType.BIGINT, DataType.INTEGER);

    private final Run run;
    private final GroupChains chains = new GroupChains(memory);
    private final KeyBatch keys = new KeyBatch(KEY_TYPES);

    /** The number of a word, then its group. */
    private final KeyTable table;

    private long[] words = {};
    private long[] counts = {};

    DistinctIntegerCount(Reservation reservation, Run run) {
        super(reservation, GroupChains.BYTES_PER_GROUP + Long.BYTES, 1);
        this.run = run;
        table = new KeyTable(KEY_TYPES, reservation);
    }

    @Override
    void resize(int groups) {
        chains.resize(groups);
        counts = Arrays.copyOf(counts, groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] values = ((LongVector) inputs[0].flatten()).values();
        long[] numbers = new long[count];
        long[] bits = new long[count];
        for (int row = 0; row < count; row++) {
            numbers[row] = values[row] >> 6;
            bits[row] = 1L << values[row];
        }
        addWords(groups, new LongVector(numbers, count, null), bits);
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        DistinctIntegerCount that = (DistinctIntegerCount) other;
        that.chains.transfer(sources, targets, count, (entries, groups, size) -> {
            run.checkCancelled();
            long[] bits = new long[size];
            Arrays.setAll(bits, i -> that.words[entries[i]]);
            addWords(groups, that.table.column(0, entries, size), bits);
        });
    }

    private void addWords(int[] groups, FlatVector numbers, long[] bits) {
        int count = bits.length;
        long[] groupColumn = new long[count];
        for (int row = 0; row < count; row++) {
            groupColumn[row] = groups[row];
        }
        keys.load(new Vector[] {numbers, new LongVector(groupColumn, count, null)}, count);
        int nextNew = table.size();
        int[] entries = new int[count];
        table.findOrAdd(keys, entries);
        if (table.size() > words.length) {
            int larger = Math.max(table.size(), words.length + words.length / 2);
            memory.grow((long) Long.BYTES * (larger - words.length));
            words = Arrays.copyOf(words, larger);
        }
        for (int row = 0; row < count; row++) {
            int entry = entries[row];
            if (entry == nextNew) {
                chains.link(groups[row]);
                nextNew++;
            }
            counts[groups[row]] += Long.bitCount(bits[row] & ~words[entry]);
            words[entry] |= bits[row];
        }
    }

    @Override
    public FlatVector result(int from, int count) {
        return new LongVector(Arrays.copyOfRange(counts, from, from + count), count, null);
    }

    @Override
    public void close() {
        super.close();
        table.close();
    }
}
