package dev.asterism.executor.aggregate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.RadixPartitioner;
import dev.asterism.executor.hash.TextPages;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The groups of one grouping set, divided by hash among tables that all threads share. Each group is held once however
 * many threads meet it, and each table is small and has its own lock.
 */
final class PartitionedGroups {
    static final int BITS = 7;
    static final int COUNT = 1 << BITS;

    private static final int MAX_EXPECTED_GROUPS = 1 << 24;

    private final Grouping grouping;
    private final Reservation memory;
    private final Run run;
    private final AtomicLong size = new AtomicLong();
    private final AtomicInteger visits = new AtomicInteger();
    private volatile List<GroupTable> tables = List.of();

    PartitionedGroups(Grouping grouping, Reservation memory, Run run) {
        this.grouping = grouping;
        this.memory = memory;
        this.run = run;
    }

    /** The number of groups so far. */
    long size() {
        return size.get();
    }

    /** Where a pass over all the partitions should start, to keep clear of other threads' passes. */
    int nextStart() {
        return Integer.reverse(visits.getAndIncrement()) >>> (Integer.SIZE - BITS);
    }

    /** The tables, made when first asked for. */
    private List<GroupTable> tables() {
        return tables.isEmpty() ? makeTables() : tables;
    }

    private synchronized List<GroupTable> makeTables() {
        if (tables.isEmpty()) {
            TextPages pages = new TextPages(memory);
            tables = Stream.generate(() -> new GroupTable(grouping, pages, memory, run))
                    .limit(COUNT)
                    .toList();
        }
        return tables;
    }

    /** Makes a partition ready for about so many rows, and so many new groups among them. */
    void prepare(int partition, int rows, long newGroups) {
        visit(partition, table -> {
            table.keys().warmFor(rows);
            table.expect((int) Math.min(MAX_EXPECTED_GROUPS, table.size() + newGroups));
        });
    }

    /** Adds prepared rows that all belong to one partition, and whose keys are loaded. Returns how many groups were new. */
    int add(int partition, KeyBatch keys, Batch prepared, int[] groups) {
        GroupTable table = tables().get(partition);
        synchronized (table) {
            int before = table.size();
            table.keys().findOrAdd(keys, groups);
            table.accumulate(groups, prepared);
            size.addAndGet(table.size() - before);
            return table.size() - before;
        }
    }

    /** Lets some work add to a partition's table, which is locked meanwhile. */
    void visit(int partition, Consumer<GroupTable> work) {
        GroupTable table = tables().get(partition);
        synchronized (table) {
            int before = table.size();
            work.accept(table);
            size.addAndGet(table.size() - before);
        }
    }

    List<GroupSlice> slices() {
        return tables().stream().map(GroupSlice::whole).toList();
    }

    /** Adds groups of one thread's own table, or of a finer grouping set. */
    void merge(GroupSlice source) {
        KeyBatch keys = new KeyBatch(grouping.keyTypes());
        RadixPartitioner partitioner = new RadixPartitioner(BITS);
        int step = Math.min(source.size(), 8 * run.batchRows());
        int[] groups = new int[step];
        if (size() == 0) {
            for (int partition = 0; partition < COUNT; partition++) {
                prepare(partition, 0, source.size() / COUNT);
            }
        }
        for (int from = source.from(); from < source.to(); from += step) {
            run.checkCancelled();
            int count = Math.min(step, source.to() - from);
            keys.load(source.table().keyColumns(grouping, from, count), count);
            partitioner.split(keys);
            int start = nextStart();
            for (int i = 0; i < COUNT; i++) {
                merge(source.table(), from, keys, partitioner, (start + i) % COUNT, groups);
            }
        }
    }

    private void merge(
            GroupTable source,
            int firstGroup,
            KeyBatch keys,
            RadixPartitioner partitioner,
            int partition,
            int[] groups) {
        int[] rows =
                Arrays.copyOfRange(partitioner.rows(), partitioner.start(partition), partitioner.start(partition + 1));
        if (rows.length == 0) {
            return;
        }
        int[] sources = new int[rows.length];
        Arrays.setAll(sources, i -> firstGroup + rows[i]);
        GroupTable table = tables().get(partition);
        synchronized (table) {
            int before = table.size();
            table.keys().findOrAdd(keys, rows, 0, rows.length, groups);
            table.merge(source, sources, Rows.gather(groups, rows, rows.length), rows.length);
            size.addAndGet(table.size() - before);
        }
    }
}
