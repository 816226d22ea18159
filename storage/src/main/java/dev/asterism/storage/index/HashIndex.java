package dev.asterism.storage.index;

import dev.asterism.storage.extent.KeySorter;
import dev.asterism.storage.extent.ValueHash;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;

/**
 * Finds rows of append-only vectors by key. Each caller brings the vectors as it sees them, and the index catches up
 * with the longest. Threads may share it, and a search takes no lock.
 */
public final class HashIndex {
    private volatile Chains chains = new Chains(16);
    private volatile int indexedRows;

    /** A link is a row plus one. A head is set after its row's entry, which makes the entry visible. */
    private static final class Chains {
        final AtomicIntegerArray heads;
        final int[] next;
        final int[] hashes;

        Chains(int capacity) {
            heads = new AtomicIntegerArray(capacity);
            next = new int[capacity];
            hashes = new int[capacity];
        }

        void link(int row, int hash) {
            int bucket = hash & (next.length - 1);
            hashes[row] = hash;
            next[row] = heads.getPlain(bucket);
            heads.setRelease(bucket, row + 1);
        }
    }

    /** About how much heap an index of so many rows takes. */
    public static long heapBytes(int rows) {
        return 512 + 3L * Integer.BYTES * 2 * Integer.highestOneBit(rows);
    }

    public static boolean hasNull(List<FlatVector> keys, int row) {
        for (int key = 0; key < keys.size(); key++) {
            if (keys.get(key).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    /** Reports each row of {@code keys} that equals a probe, which has no NULL. */
    public void find(List<FlatVector> keys, List<FlatVector> probes, int probe, IntConsumer rows) {
        int visibleRows = keys.get(0).size();
        if (indexedRows < visibleRows) {
            catchUp(keys, visibleRows);
        }
        Chains seen = chains;
        int hash = hash(probes, probe);
        for (int link = seen.heads.get(hash & (seen.next.length - 1)); link != 0; link = seen.next[link - 1]) {
            int row = link - 1;
            if (row < visibleRows && seen.hashes[row] == hash && KeySorter.compare(keys, row, probes, probe) == 0) {
                rows.accept(row);
            }
        }
    }

    private synchronized void catchUp(List<FlatVector> keys, int rowCount) {
        if (rowCount <= indexedRows) {
            return;
        }
        boolean fits = rowCount <= chains.next.length;
        Chains target = fits ? chains : new Chains(2 * Integer.highestOneBit(rowCount));
        for (int row = fits ? indexedRows : 0; row < rowCount; row++) {
            if (!hasNull(keys, row)) {
                target.link(row, hash(keys, row));
            }
        }
        chains = target;
        indexedRows = rowCount;
    }

    private static int hash(List<FlatVector> keys, int row) {
        long hash = 0;
        for (int key = 0; key < keys.size(); key++) {
            hash = 31 * hash + ValueHash.of(keys.get(key), row);
        }
        return (int) hash;
    }
}
