package dev.asterism.executor.aggregate;

import dev.asterism.executor.accumulate.Accumulator;
import dev.asterism.executor.accumulate.Totals;
import dev.asterism.executor.fuse.Cells;
import dev.asterism.executor.fuse.FusedSums;
import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.hash.TextPages;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Groups and the states of their aggregates. With no keys there is one group, rows or not. */
final class GroupTable implements AutoCloseable {
    /** The result of one group alone costs about as much as those of this many in a run. */
    private static final int GROUPS_PER_SINGLE_RESULT = 16;

    private final Grouping grouping;
    private final KeyTable keys;
    private final Accumulator[] accumulators;

    GroupTable(Grouping grouping, Reservation memory, Run run) {
        this(grouping, null, memory, run);
    }

    GroupTable(Grouping grouping, @Nullable TextPages pages, Reservation memory, Run run) {
        this.grouping = grouping;
        keys = new KeyTable(grouping.keyTypes(), pages, memory);
        accumulators = new Accumulator[grouping.calls().size()];
        Arrays.setAll(accumulators, i -> grouping.calls().get(i).function().newAccumulator(memory, run));
        for (Accumulator accumulator : accumulators) {
            accumulator.ensureGroups(size());
        }
    }

    KeyTable keys() {
        return keys;
    }

    int size() {
        return grouping.keyChannels().isEmpty() ? 1 : keys.size();
    }

    /** Makes room at once for this many groups in all. */
    void expect(int groups) {
        keys.expect(groups);
        for (Accumulator accumulator : accumulators) {
            accumulator.ensureGroups(groups);
        }
    }

    /** Adds prepared rows to groups that {@link #keys} gave; to the one group, when there are no keys. */
    void accumulate(int @Nullable [] groups, Batch prepared) {
        for (int i = 0; i < accumulators.length; i++) {
            Vector[] inputs = Grouping.columns(prepared, grouping.calls().get(i).inputChannels());
            accumulators[i].ensureGroups(size());
            accumulators[i].add(groups, inputs, prepared.rowCount());
        }
    }

    /** Adds the totals of some slots to the groups that are in step with them. */
    void accumulate(int[] groups, FusedSums sums, Cells cells, int[] slots) {
        for (int call = 0; call < accumulators.length; call++) {
            accumulators[call].ensureGroups(size());
            cells.addTo((Totals) accumulators[call], sums.cellOf(call), slots, groups);
        }
    }

    /** Adds the states of another table's groups to groups of this one. */
    void merge(GroupTable other, int[] sources, int[] targets, int count) {
        for (int i = 0; i < accumulators.length; i++) {
            accumulators[i].ensureGroups(size());
            accumulators[i].merge(other.accumulators[i], sources, targets, count);
        }
    }

    /** Adds another table's groups, whose keys include this one's. */
    void absorb(GroupSlice other, Run run) {
        KeyBatch packed = new KeyBatch(grouping.keyTypes());
        for (int from = other.from(); from < other.to(); from += run.batchRows()) {
            run.checkCancelled();
            int count = Math.min(run.batchRows(), other.to() - from);
            int[] targets = new int[count];
            if (!grouping.keyChannels().isEmpty()) {
                packed.load(other.table().keyColumns(grouping, from, count), count);
                keys.findOrAdd(packed, targets);
            }
            merge(other.table(), Rows.range(from, count), targets, count);
        }
    }

    /** For consecutive groups, the key columns of a grouping set, which is this table's or a coarser one. */
    Vector[] keyColumns(Grouping set, int from, int count) {
        int[] ids = Rows.range(from, count);
        return set.keyChannels().stream()
                .map(channel -> keys.column(grouping.keyChannels().indexOf(channel), ids, count))
                .toArray(Vector[]::new);
    }

    /** One key of consecutive groups, which is read only for the groups that somebody asks for. */
    ColumnSource key(int key, int from, int count) {
        return new ColumnSource() {
            @Override
            public Vector load() {
                return keys.column(key, Rows.range(from, count), count);
            }

            @Override
            public Vector gather(int[] rows, int rowCount) {
                int[] ids = new int[rowCount];
                for (int i = 0; i < rowCount; i++) {
                    ids[i] = from + rows[i];
                }
                return keys.column(key, ids, rowCount);
            }
        };
    }

    /** One aggregate of consecutive groups. Unless it could fail, it too is computed only when somebody asks. */
    ColumnSource result(int call, int from, int count) {
        Accumulator accumulator = accumulators[call];
        if (!accumulator.hasSafeResults()) {
            return accumulator.result(from, count);
        }
        return new ColumnSource() {
            @Override
            public Vector load() {
                return accumulator.result(from, count);
            }

            @Override
            public Vector gather(int[] rows, int rowCount) {
                if (rowCount > count / GROUPS_PER_SINGLE_RESULT) {
                    return load().gather(rows, rowCount);
                }
                VectorBuilder out = new VectorBuilder(
                        grouping.calls().get(call).function().type().layout(), rowCount);
                for (int i = 0; i < rowCount; i++) {
                    out.append(accumulator.result(from + rows[i], 1), 0);
                }
                return out.build();
            }
        };
    }

    @Override
    public void close() {
        keys.close();
        for (Accumulator accumulator : accumulators) {
            accumulator.close();
        }
    }
}
