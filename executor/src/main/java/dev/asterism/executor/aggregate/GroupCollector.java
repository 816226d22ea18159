package dev.asterism.executor.aggregate;

import dev.asterism.executor.fuse.Cells;
import dev.asterism.executor.fuse.FusedSums;
import dev.asterism.executor.fuse.Strip;
import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's work for one grouping set. Its groups are in a table of its own, which is merged into the shared partitions
 * whenever it is full. If few rows share a group there, the rows go to those partitions directly.
 */
final class GroupCollector {
    /** An own table holds at most this many batches' worth of groups. */
    private static final int OWN_BATCHES = 48;

    /** A table of this many batches' worth still fits the processor's own cache. */
    private static final int CACHED_BATCHES = 4;

    private static final int MANY_ROWS_PER_GROUP = 8;

    /** Past this many batches' worth, keys of text may overflow. They take more room, and longer to merge. */
    private static final int OWN_TEXT_BATCHES = 4;

    /** Own tables that together hold less than this many batches' worth are merged on one thread. */
    private static final int SERIAL_MERGE_BATCHES = 4;

    /** If hardly a row repeats among this many batches' worth of groups, all the groups are too many for an own table. */
    private static final int TRIAL_BATCHES = 8;

    private static final int GROUPS_PER_REPEAT = 12;
    private static final int ROWS_PER_FEW_GROUP = 8;

    private final Grouping grouping;
    private final PartitionedGroups shared;
    private final Reservation memory;
    private final Run run;
    private final KeyBatch packed;
    private final DenseGroups dense;
    private @Nullable AscendingGroups ascending;
    private GroupTable own;
    private @Nullable PartitionBuffer buffer;
    private @Nullable TextOverflow overflow;
    private long ownRows;
    private int[] groups = {};

    GroupCollector(Grouping grouping, PartitionedGroups shared, Reservation memory, Run run) {
        this.grouping = grouping;
        this.shared = shared;
        this.memory = memory;
        this.run = run;
        packed = new KeyBatch(grouping.keyTypes());
        dense = new DenseGroups(grouping.keyChannels().size(), memory);
        own = new GroupTable(grouping, memory, run);
        ascending = AscendingGroups.suits(grouping) ? new AscendingGroups(grouping, memory, run) : null;
    }

    /** Brings together what each thread collected for a grouping set, into slices that have no group in common. */
    static List<GroupSlice> finish(List<GroupCollector> collectors, Run run) {
        List<AscendingGroups> runs = collectors.stream()
                .flatMap(collector -> Stream.ofNullable(collector.ascending))
                .toList();
        List<GroupSlice> stitched = runs.size() == collectors.size() ? AscendingGroups.stitch(runs) : null;
        if (stitched != null) {
            return stitched;
        }
        collectors.forEach(GroupCollector::hashRuns);
        GroupCollector first = collectors.get(0);
        collectors.forEach(collector -> collector.dense.close());
        boolean partitioned = first.shared.size() > 0
                || collectors.stream().anyMatch(collector -> collector.buffer != null || collector.overflow != null);
        List<GroupCollector> others = collectors.subList(1, collectors.size());
        long toMerge =
                others.stream().mapToLong(collector -> collector.own.size()).sum();
        // Partitioning costs each thread about twice as much for a group as absorbing it does.
        long worthAbsorbing = Math.max(
                (long) SERIAL_MERGE_BATCHES * run.batchRows(), 2 * (toMerge + first.own.size()) / collectors.size());
        if (!partitioned && (first.grouping.keyChannels().isEmpty() || toMerge < worthAbsorbing)) {
            others.forEach(collector -> first.absorb(collector.own));
            return List.of(GroupSlice.whole(first.own));
        }
        run.parallel(collectors.size(), job -> collectors.get(job).partition().flush());
        return first.shared.slices();
    }

    void add(Batch prepared, int morsel) {
        if (ascending != null && ascending.add(prepared, morsel)) {
            return;
        }
        hashRuns();
        if (grouping.keyChannels().isEmpty()) {
            own.accumulate(null, prepared);
        } else if (buffer != null) {
            buffer.add(prepared);
        } else if (overflow != null) {
            overflow.add(prepared);
        } else {
            Vector[] keys = grouping.keys(prepared);
            boolean byCodes = findGroups(keys, prepared.rowCount());
            own.accumulate(groups, prepared);
            ownRows += prepared.rowCount();
            if (own.size() > (long) OWN_TEXT_BATCHES * run.batchRows()
                    && TextOverflow.suits(keys, byCodes, own.size(), ownRows)) {
                dense.close();
                overflow = new TextOverflow(grouping, own, shared, memory, run);
            } else {
                reviewOwn(byCodes);
            }
        }
    }

    /** A table that has outgrown the cache is kept only while rows repeat often, or codes spare them their hashing. */
    private void reviewOwn(boolean byCodes) {
        long size = own.size();
        if (size <= (long) CACHED_BATCHES * run.batchRows()) {
            return;
        }
        boolean full = size > (long) OWN_BATCHES * run.batchRows();
        if (ownRows >= MANY_ROWS_PER_GROUP * size) {
            if (full) {
                handOver();
            }
        } else if (full
                || !byCodes
                || (size > (long) TRIAL_BATCHES * run.batchRows() && ownRows - size < size / GROUPS_PER_REPEAT)) {
            partition();
        }
    }

    /** Whether the groups are so few that going through all of them after a batch costs little. */
    boolean hasFewGroups(int rows) {
        return ascending == null && buffer == null && overflow == null && own.size() <= rows / ROWS_PER_FEW_GROUP;
    }

    /** Adds the rows that the sums have loaded. Only while this {@link #hasFewGroups}. */
    void add(Batch keys, FusedSums sums, Strip strip) {
        findGroups(grouping.keys(keys), keys.rowCount());
        Cells cells = sums.newCells(own.size());
        while (strip.next()) {
            sums.add(strip, Arrays.copyOfRange(groups, strip.from(), strip.from() + strip.count()), cells);
        }
        int[] filled = cells.filled();
        own.accumulate(filled, sums, cells, filled);
    }

    /** Adds the totals of some slots, for each of which the batch has a row. A collector that gets these gets no rows. */
    void add(Batch keys, FusedSums sums, Cells cells, int[] slots) {
        hashRuns();
        if (grouping.keyChannels().isEmpty()) {
            groups = new int[slots.length];
        } else {
            findGroups(grouping.keys(keys), keys.rowCount());
        }
        own.accumulate(groups, sums, cells, slots);
    }

    /** Returns whether codes spared some rows their hashing. */
    private boolean findGroups(Vector[] keys, int count) {
        if (groups.length < count) {
            groups = new int[count];
        }
        for (int i = 0; i < keys.length; i++) {
            keys[i] = denseForm(keys[i]);
        }
        boolean byCodes = dense.findOrAdd(keys, count, own.keys(), packed, groups);
        if (!byCodes) {
            packed.load(keys, count);
            own.keys().findOrAdd(packed, groups);
        }
        return byCodes;
    }

    /** A constant is an integer in a range, or the one code of a dictionary. */
    private static Vector denseForm(Vector key) {
        if (key instanceof ConstantVector constant) {
            return key.layout() == Layout.LONG
                    ? key.flatten()
                    : new DictionaryVector(constant.value(), new int[key.size()], key.size(), null);
        }
        return key;
    }

    private void absorb(GroupTable other) {
        own.absorb(GroupSlice.whole(other), run);
        other.close();
    }

    /** Turns from runs of ascending keys to hashing, if this has not happened yet. */
    private void hashRuns() {
        if (ascending == null) {
            return;
        }
        GroupTable runs = ascending.table();
        ascending = null;
        if (runs.size() > (long) OWN_BATCHES * run.batchRows()) {
            partition();
            shared.merge(GroupSlice.whole(runs));
            runs.close();
        } else {
            ownRows = 2L * runs.size();
            absorb(runs);
        }
    }

    /** Turns to the shared partitions, if this has not happened yet. */
    private PartitionBuffer partition() {
        if (overflow != null) {
            overflow.flush();
            overflow = null;
        }
        if (buffer == null) {
            handOver();
            buffer = new PartitionBuffer(grouping, shared, memory, run);
        }
        return buffer;
    }

    /** Moves the own table's groups to the shared partitions, and starts an empty one. */
    private void handOver() {
        dense.close();
        shared.merge(GroupSlice.whole(own));
        own.close();
        own = new GroupTable(grouping, memory, run);
        ownRows = 0;
    }
}
