package dev.asterism.executor.hash;

import java.util.Arrays;

/** Groups the rows of a batch by the high bits of their keys' hashes. One thread uses it for batch after batch. */
public final class RadixPartitioner {
    private final int bits;
    private final int[] starts;
    private final int[] cursors;
    private int[] rows = {};

    /** A partitioner into {@code 2^bits} parts; with no bits there is one. */
    public RadixPartitioner(int bits) {
        this.bits = bits;
        starts = new int[(1 << bits) + 1];
        cursors = new int[1 << bits];
    }

    public static int partitionOf(int hash, int bits) {
        return (int) (Integer.toUnsignedLong(hash) >>> (Integer.SIZE - bits));
    }

    public void split(KeyBatch keys) {
        int count = keys.rowCount();
        int[] hashes = keys.hashes;
        if (rows.length < count) {
            rows = new int[count];
        }
        Arrays.fill(cursors, 0);
        for (int row = 0; row < count; row++) {
            cursors[partitionOf(hashes[row], bits)]++;
        }
        for (int partition = 0; partition < cursors.length; partition++) {
            starts[partition + 1] = starts[partition] + cursors[partition];
            cursors[partition] = starts[partition];
        }
        for (int row = 0; row < count; row++) {
            rows[cursors[partitionOf(hashes[row], bits)]++] = row;
        }
    }

    /** The rows of the last split, partition by partition and rising within each. The next split overwrites them. */
    public int[] rows() {
        return rows;
    }

    /** Where a partition starts in {@link #rows}. It ends where the next starts; the last has a next too. */
    public int start(int partition) {
        return starts[partition];
    }
}
