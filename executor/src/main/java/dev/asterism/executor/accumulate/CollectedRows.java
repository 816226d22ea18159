package dev.asterism.executor.accumulate;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.executor.sort.RowSorter;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.List;

/** The aggregates that need all of a group's rows, in order: keeps them, and sorts each group for its result. */
final class CollectedRows extends Accumulator {
    private final Reservation reservation;
    private final List<SortKey> order;
    private final Summary summary;
    private final Layout layout;
    private final Run run;
    private final RowBuffer rows;
    private final GroupChains chains = new GroupChains(memory);

    /** Gives the value of one group. */
    interface Summary {
        /** Appends the value for the rows {@code ids[from..to)}, which are in order and at least one. */
        void append(RowBuffer rows, int[] ids, int from, int to, VectorBuilder out);

        /** The memory that {@link #append} needs beyond that of one row. */
        default long scratchBytes(RowBuffer rows, int[] ids, int from, int to) {
            return 0;
        }
    }

    CollectedRows(
            Reservation reservation,
            List<DataType> inputs,
            List<SortKey> order,
            Summary summary,
            DataType type,
            Run run) {
        super(reservation, GroupChains.BYTES_PER_GROUP, 1);
        this.reservation = reservation;
        this.order = order;
        this.summary = summary;
        this.run = run;
        layout = type.layout();
        rows = new RowBuffer(inputs, reservation);
    }

    @Override
    void resize(int groups) {
        chains.resize(groups);
    }

    @Override
    void accept(int[] groups, Vector[] inputs, int count) {
        keep(groups, Batch.of(count, inputs));
    }

    @Override
    public void merge(Accumulator other, int[] sources, int[] targets, int count) {
        CollectedRows that = (CollectedRows) other;
        that.chains.transfer(sources, targets, count, (entries, groups, size) -> {
            run.checkCancelled();
            keep(groups, that.rows.lazyRows(entries, 0, size));
        });
    }

    @Override
    public FlatVector result(int from, int count) {
        int total = 0;
        for (int group = from; group < from + count; group++) {
            total += chains.size(group);
        }
        VectorBuilder out = new VectorBuilder(layout, count);
        try (Allowance scratch = new Allowance(reservation)) {
            scratch.grow((long) Integer.BYTES * total);
            int[] ids = new int[total];
            try (RowSorter sorter = new RowSorter(rows, order, ids, reservation, run)) {
                for (int group = from, start = 0; group < from + count; group++) {
                    int end = start + chains.size(group);
                    if (end == start) {
                        out.appendNull();
                    } else {
                        chains.list(group, ids, start);
                        sorter.sort(start, end);
                        long bytes = summary.scratchBytes(rows, ids, start, end);
                        if (bytes > 0) {
                            scratch.grow(bytes);
                        }
                        summary.append(rows, ids, start, end, out);
                    }
                    start = end;
                }
            }
        }
        return out.build();
    }

    @Override
    public void close() {
        super.close();
        rows.close();
    }

    /** A buffer that only appends numbers its rows as the chains number their entries. */
    private void keep(int[] groups, Batch batch) {
        rows.append(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            chains.link(groups[row]);
        }
    }
}
