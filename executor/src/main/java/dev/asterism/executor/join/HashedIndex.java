package dev.asterism.executor.join;

import dev.asterism.executor.hash.KeyBatch;
import dev.asterism.executor.hash.KeyTable;
import dev.asterism.executor.hash.RadixPartitioner;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.Rows;
import dev.asterism.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The index for text, and for other keys that do not fit one word: hash tables over packed keys, one for each radix partition. */
final class HashedIndex implements JoinIndex {
    /** About this many rows keep a partition's table in the processor's cache while it is built. */
    private static final int PARTITION_ROWS = 1 << 15;

    private static final int MAX_BITS = 8;

    private final List<DataType> keyTypes;
    private final KeyChannels channels;
    private final int bits;
    private final KeyTable[] tables;
    /** For each partition, the first row of each key by its id. */
    private final int[][] firstRows;

    private final int[] nextRows;
    private final boolean unique;

    HashedIndex(BuildRows rows, KeyChannels channels, long @Nullable [] excluded, Run run, Reservation memory) {
        this.channels = channels;
        keyTypes = Arrays.stream(channels.build()).mapToObj(rows.types()::get).toList();
        bits = Math.min(MAX_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(rows.rowCount() / PARTITION_ROWS));
        tables = new KeyTable[1 << bits];
        firstRows = new int[tables.length][];
        long arrayBytes = (long) Integer.BYTES * rows.rowCount();
        memory.grow(3 * arrayBytes);
        nextRows = new int[rows.rowCount()];
        int[][][] pieces = new int[rows.pageCount()][][];
        run.parallel(pieces.length, page -> pieces[page] = split(rows, page, excluded));
        run.parallel(tables.length, partition -> fill(partition, rows, pieces, memory));
        memory.shrink(arrayBytes);
        unique = Arrays.stream(tables).mapToInt(KeyTable::size).sum() == rows.rowCount() - Bitmaps.count(excluded);
    }

    /** A page's indexed rows, by partition. */
    private int[][] split(BuildRows rows, int page, long @Nullable [] excluded) {
        int count = rows.rowsIn(page);
        RadixPartitioner partitioner = new RadixPartitioner(bits);
        KeyBatch keys = new KeyBatch(keyTypes);
        int[] all = Rows.range(0, count);
        keys.load(keyColumns(rows, page, all), count);
        partitioner.split(keys);
        int first = page << PagedColumn.PAGE_BITS;
        int[][] pieces = new int[tables.length][];
        for (int partition = 0; partition < pieces.length; partition++) {
            int kept = 0;
            for (int i = partitioner.start(partition); i < partitioner.start(partition + 1); i++) {
                int row = partitioner.rows()[i];
                if (excluded == null || !Bitmaps.get(excluded, first + row)) {
                    all[kept++] = row;
                }
            }
            pieces[partition] = Arrays.copyOf(all, kept);
        }
        return pieces;
    }

    private void fill(int partition, BuildRows rows, int[][][] pieces, Reservation memory) {
        KeyTable table = new KeyTable(keyTypes, memory);
        KeyBatch keys = new KeyBatch(keyTypes);
        int[] first = new int
                [Arrays.stream(pieces).mapToInt(page -> page[partition].length).sum()];
        Arrays.fill(first, NONE);
        for (int page = pieces.length - 1; page >= 0; page--) {
            int[] piece = pieces[page][partition];
            int[] ids = new int[piece.length];
            keys.load(keyColumns(rows, page, piece), piece.length);
            table.findOrAdd(keys, ids);
            for (int i = piece.length - 1; i >= 0; i--) {
                int row = (page << PagedColumn.PAGE_BITS) + piece[i];
                nextRows[row] = first[ids[i]];
                first[ids[i]] = row;
            }
        }
        tables[partition] = table;
        firstRows[partition] = first;
    }

    private Vector[] keyColumns(BuildRows rows, int page, int[] selected) {
        return Arrays.stream(channels.build())
                .mapToObj(channel -> rows.page(channel, page).gather(selected, selected.length))
                .toArray(Vector[]::new);
    }

    @Override
    public Finder newFinder() {
        KeyBatch keys = new KeyBatch(keyTypes);
        RadixPartitioner partitioner = new RadixPartitioner(bits);
        return probe -> {
            int[] found = new int[probe.rowCount()];
            keys.load(probe, channels.probe());
            if (bits == 0) {
                tables[0].find(keys, found);
            } else {
                partitioner.split(keys);
                for (int partition = 0; partition < tables.length; partition++) {
                    tables[partition].find(
                            keys,
                            partitioner.rows(),
                            partitioner.start(partition),
                            partitioner.start(partition + 1),
                            found);
                }
            }
            int[] hashes = keys.hashes();
            for (int row = 0; row < found.length; row++) {
                found[row] = found[row] == KeyTable.ABSENT
                        ? NONE
                        : firstRows[RadixPartitioner.partitionOf(hashes[row], bits)][found[row]];
            }
            return found;
        };
    }

    @Override
    public int next(int row) {
        return nextRows[row];
    }

    @Override
    public boolean isUnique() {
        return unique;
    }
}
