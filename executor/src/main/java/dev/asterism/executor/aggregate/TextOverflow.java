package dev.asterism.executor.aggregate;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.hash.RadixPartitioner;
import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One thread's rows once its own table has enough groups with keys of text. The table takes no more groups, but may go on with
 * those that it has, which include the commonest. Every other row goes straight to its shared partition, because copying
 * and hashing its text again would cost more than a {@link PartitionBuffer} saves.
 */
final class TextOverflow {
    private static final long MAX_WAITING_BYTES = 1 << 20;
    private static final long FEW_DICTIONARIES = 8;
    private static final long FEW_ROWS_PER_GROUP = 32;

    /** Keys with less text than this are cheap enough to buffer. */
    private static final int LEAST_TEXT_BYTES = 12;

    private final Grouping grouping;
    private final GroupTable own;
    private final PartitionedGroups shared;
    private final Allowance memory;
    private final int enoughRows;
    private final KeyBatch keys;
    private final RadixPartitioner partitioner = new RadixPartitioner(PartitionedGroups.BITS);

    /** Short batches wait for others, so that a visit to a partition brings several rows. */
    private final List<Batch> waiting = new ArrayList<>();

    private int waitingRows;

    /** Looking in the own table pays only while it has most keys. A group that lists its rows must stay in one table. */
    private boolean asksOwn = true;

    private final boolean showsOrder;

    /** For each loaded key, its group in the own table or in its partition. */
    private int[] groups = {};

    private int[] unknown = {};

    /** For each row, which of the loaded keys is its own. */
    private int[] keyOfRow = {};

    /** The rows by partition, with those of the own table last, and where each of those parts ends. */
    private int[] ordered = {};

    private final int[] ends = new int[PartitionedGroups.COUNT + 1];

    TextOverflow(Grouping grouping, GroupTable own, PartitionedGroups shared, Reservation reservation, Run run) {
        this.grouping = grouping;
        this.own = own;
        this.shared = shared;
        memory = new Allowance(reservation);
        showsOrder = grouping.calls().stream().anyMatch(call -> call.function().listsRows());
        enoughRows = run.batchRows() / 2;
        keys = new KeyBatch(grouping.keyTypes());
    }

    /**
     * Whether rows like the last batch's are to overflow a table that has so many groups of so many rows.
     *
     * @param byCodes whether the table found their groups by their codes
     */
    static boolean suits(Vector[] keys, boolean byCodes, long groups, long rows) {
        if (byCodes) {
            // Codes are the better way, unless dictionaries change so often that each entry serves few rows.
            return keys.length == 1
                    && keys[0] instanceof DictionaryVector coded
                    && coded.layout() == Layout.BYTES
                    && FEW_DICTIONARIES * coded.dictionary().size() < groups
                    && rows < FEW_ROWS_PER_GROUP * groups;
        }
        return Arrays.stream(keys).mapToLong(BytesVector::flatBytes).sum() >= (long) LEAST_TEXT_BYTES * keys[0].size();
    }

    void add(Batch prepared) {
        if (prepared.rowCount() >= enoughRows) {
            flush();
            send(prepared);
            return;
        }
        Batch kept = prepared.compact();
        memory.grow(2 * kept.retainedBytes());
        waiting.add(kept);
        waitingRows += kept.rowCount();
        if (waitingRows >= enoughRows || memory.held() > MAX_WAITING_BYTES) {
            flush();
        }
    }

    void flush() {
        if (waiting.isEmpty()) {
            return;
        }
        List<FlatVector> columns = new ArrayList<>();
        for (DataType type : grouping.channelTypes()) {
            int channel = columns.size();
            VectorBuilder joined = new VectorBuilder(type.layout(), waitingRows);
            joined.expectBytes(BytesVector.checkedLength(waiting.stream()
                    .mapToLong(batch -> BytesVector.flatBytes(batch.column(channel)))
                    .sum()));
            waiting.forEach(batch -> joined.appendAll(batch.column(channel)));
            columns.add(joined.build());
        }
        send(Batch.of(waitingRows, columns));
        waiting.clear();
        waitingRows = 0;
        memory.close();
    }

    private void send(Batch prepared) {
        int count = prepared.rowCount();
        if (groups.length < count) {
            groups = new int[count];
            unknown = new int[count];
            keyOfRow = new int[count];
            ordered = new int[count];
        }
        loadKeys(grouping.keys(prepared), count);
        if (asksOwn) {
            own.keys().find(keys, groups);
        } else {
            Arrays.fill(groups, 0, keys.rowCount(), KeyTable.ABSENT);
        }
        partitioner.split(keys);
        // Without aggregates, only the keys matter.
        orderRows(grouping.calls().isEmpty() ? 0 : count);
        accumulate(prepared, PartitionedGroups.COUNT, own);
        int start = shared.nextStart();
        int sent = 0;
        for (int i = 0; i < PartitionedGroups.COUNT; i++) {
            int partition = (start + i) % PartitionedGroups.COUNT;
            int unknownCount = listUnknown(partition);
            sent += unknownCount;
            if (unknownCount > 0) {
                shared.visit(partition, table -> {
                    table.keys().findOrAdd(keys, unknown, 0, unknownCount, groups);
                    accumulate(prepared, partition, table);
                });
            }
        }
        asksOwn &= showsOrder || 2 * sent < keys.rowCount();
    }

    /** A lone key with codes is loaded once for each code that the rows have. */
    private void loadKeys(Vector[] columns, int count) {
        if (columns.length > 1
                || !(columns[0] instanceof DictionaryVector coded)
                || coded.dictionary().size() > count) {
            Arrays.setAll(keyOfRow, row -> row);
            keys.load(columns, count);
            return;
        }
        int nullCode = coded.dictionary().size();
        System.arraycopy(coded.codes(), 0, keyOfRow, 0, count);
        long[] nulls = coded.nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            keyOfRow[row] += (nullCode - keyOfRow[row]) & -(int) ((nulls[row >>> 6] >>> row) & 1);
        }
        // First a row that has the code, plus one, and then the code's place among the keys.
        int[] ofCode = new int[nullCode + 1];
        for (int row = 0; row < count; row++) {
            ofCode[keyOfRow[row]] = row + 1;
        }
        int[] examples = unknown;
        int distinct = 0;
        for (int code = 0; code <= nullCode; code++) {
            if (ofCode[code] > 0) {
                examples[distinct] = ofCode[code] - 1;
                ofCode[code] = distinct++;
            }
        }
        for (int row = 0; row < count; row++) {
            keyOfRow[row] = ofCode[keyOfRow[row]];
        }
        keys.load(new Vector[] {coded.gather(examples, distinct)}, distinct);
    }

    private void orderRows(int count) {
        Arrays.fill(ends, 0);
        for (int row = 0; row < count; row++) {
            ends[partOf(keyOfRow[row])]++;
        }
        for (int part = 0, start = 0; part < ends.length; part++) {
            int rows = ends[part];
            ends[part] = start;
            start += rows;
        }
        for (int row = 0; row < count; row++) {
            ordered[ends[partOf(keyOfRow[row])]++] = row;
        }
    }

    /** Without a branch, which would often be mispredicted. */
    private int partOf(int key) {
        int absent = groups[key] >> 31;
        int partition = RadixPartitioner.partitionOf(keys.hashes()[key], PartitionedGroups.BITS);
        return (partition & absent) | (PartitionedGroups.COUNT & ~absent);
    }

    /** Lists a partition's keys that the own table lacks, and returns their number. */
    private int listUnknown(int partition) {
        int[] split = partitioner.rows();
        int count = 0;
        for (int i = partitioner.start(partition); i < partitioner.start(partition + 1); i++) {
            unknown[count] = split[i];
            count += groups[split[i]] >>> 31;
        }
        return count;
    }

    private void accumulate(Batch prepared, int part, GroupTable table) {
        int[] rows = Arrays.copyOfRange(ordered, part == 0 ? 0 : ends[part - 1], ends[part]);
        int[] rowGroups = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            rowGroups[i] = groups[keyOfRow[rows[i]]];
        }
        if (rows.length > 0) {
            table.accumulate(rowGroups, prepared.select(rows, rows.length));
        }
    }
}
