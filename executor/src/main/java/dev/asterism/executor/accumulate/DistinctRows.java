package dev.asterism.executor.accumulate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code DISTINCT} inside a call: passes to another accumulator the rows that their group has not seen. */
final class DistinctRows extends Accumulator {
    private final Accumulator inner;
    private final Run run;
    private final int inputCount;
    private final GroupChains chains = new GroupChains(memory);
    private final KeyBatch keys;

    /** The inputs, then the group. */
    private final KeyTable seen;

    DistinctRows(Reservation reservation, List<DataType> inputs, Accumulator inner, Run run) {
        super(reservation, GroupChains.BYTES_PER_GROUP, 1);
        this.inner = inner;
        this.run = run;
        inputCount = inputs.size();
        List<DataType> types = new ArrayList<>(inputs);
        types.add(DataType.INTEGER);
        keys = new KeyBatch(types);
        seen = new KeyTable(types, reservation);
    }

    @Override
    void resize(int groups) {
        chains.resize(groups);
        inner.ensureGroups(groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        long[] groupColumn = new long[count];
        Arrays.setAll(groupColumn, row -> groups[row]);
        Vector[] columns = Arrays.copyOf(inputs, inputCount + 1, Vector[].class);
        columns[inputCount] = new LongVector(groupColumn, count, null);
        keys.load(columns, count);
        int[] fresh = seen.addNew(keys);
        for (int row : fresh) {
            chains.link(groups[row]);
        }
        if (fresh.length > 0) {
            Vector[] values = new Vector[inputCount];
            Arrays.setAll(values, i -> inputs[i].gather(fresh, fresh.length));
            inner.add(Rows.gather(groups, fresh, fresh.length), values, fresh.length);
        }
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        DistinctRows that = (DistinctRows) other;
        that.chains.transfer(sources, targets, count, (entries, groups, size) -> {
            run.checkCancelled();
            Vector[] values = new Vector[inputCount];
            Arrays.setAll(values, i -> that.seen.column(i, entries, size));
            accept(groups, values, size);
        });
    }

    @Override
    public FlatVector result(int from, int count) {
        return inner.result(from, count);
    }

    @Override
    public void close() {
        super.close();
        seen.close();
        inner.close();
    }
}
