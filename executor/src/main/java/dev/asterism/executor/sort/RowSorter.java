package dev.asterism.executor.sort;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.executor.memory.Reservation;
import dev.asterism.executor.pipeline.Run;
import dev.asterism.executor.plan.SortKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts ids of buffered rows, stably. It is a most-significant-digit radix sort over {@link KeyWords}: a range is
 * split by the highest bits in which its current words differ, and only rows that tie load their next word. Ranges are
 * independent, so threads share them out.
 */
public final class RowSorter implements AutoCloseable {
    private static final int INSERTION_ROWS = 40;
    private static final int MAX_RADIX_BITS = 11;
    private static final int MIN_SHARED_ROWS = 1 << 14;
    private static final int ROWS_BETWEEN_CHECKS = 1 << 16;
    private static final int SCRATCH_BYTES_PER_ROW = 2 * Long.BYTES + Integer.BYTES;

    private final List<KeyWords> keys;
    private final Run run;
    private final Allowance memory;
    private final int[] ids;
    private final long[] words;
    private final int[] spareIds;
    private final long[] spareWords;
    private final Worker alone = new Worker();

    /** A sorter of the given array, in place. */
    public RowSorter(RowBuffer rows, List<SortKey> order, int[] ids, Reservation reservation, Run run) {
        keys = order.stream().map(key -> new KeyWords(rows, key)).toList();
        this.run = run;
        this.ids = ids;
        memory = new Allowance(reservation);
        memory.grow((long) SCRATCH_BYTES_PER_ROW * ids.length);
        words = new long[ids.length];
        spareIds = new int[ids.length];
        spareWords = new long[ids.length];
    }

    /** All of a buffer's ids in order, sorted on the run's threads. The array stays reserved. */
    public static int[] sortedIds(RowBuffer rows, List<SortKey> order, Reservation reservation, Run run) {
        reservation.grow((long) Integer.BYTES * rows.size());
        int[] ids = rows.ids();
        try (RowSorter sorter = new RowSorter(rows, order, ids, reservation, run)) {
            sorter.sortInParallel();
        }
        return ids;
    }

    /** Sorts a part of the array on this thread. */
    public void sort(int from, int to) {
        alone.push(from, to, 0, 0, false);
        alone.finish();
    }

    @Override
    public void close() {
        memory.close();
    }

    /** In each round, a large range is split once and the others are finished. */
    private void sortInParallel() {
        int share = Math.max(MIN_SHARED_ROWS, ids.length / (4 * run.threads()));
        alone.push(0, ids.length, 0, 0, false);
        List<Worker> round = alone.divide(share);
        while (!round.isEmpty()) {
            List<Worker> workers = round;
            run.parallel(workers.size(), job -> workers.get(job).advance(share));
            round = new ArrayList<>();
            for (Worker worker : workers) {
                round.addAll(worker.divide(share));
            }
        }
    }

    /** Rows that tie on everything before the word at a depth of a key. */
    private record Range(int from, int to, int key, int depth, boolean loaded) {
        int size() {
            return to - from;
        }
    }

    /** One thread's unfinished ranges. */
    private final class Worker {
        private final ArrayDeque<Range> pending = new ArrayDeque<>();
        private int[] counts = {};
        private long unchecked;

        void push(int from, int to, int key, int depth, boolean loaded) {
            if (to - from > 1 && key < keys.size()) {
                pending.push(new Range(from, to, key, depth, loaded));
            }
        }

        void finish() {
            while (!pending.isEmpty()) {
                step(pending.pop());
            }
        }

        void advance(int share) {
            if (pending.element().size() > share) {
                step(pending.pop());
            } else {
                finish();
            }
        }

        /** Hands the ranges to new workers, each of which gets one large range or small ones up to a share. */
        List<Worker> divide(int share) {
            List<Worker> workers = new ArrayList<>();
            long rows = share;
            for (Range range : pending) {
                if (rows + range.size() > share) {
                    workers.add(new Worker());
                    rows = 0;
                }
                workers.get(workers.size() - 1).pending.push(range);
                rows += range.size();
            }
            pending.clear();
            return workers;
        }

        private void step(Range range) {
            unchecked += range.size();
            if (unchecked > ROWS_BETWEEN_CHECKS) {
                unchecked = 0;
                run.checkCancelled();
            }
            int from = range.from;
            int to = range.to;
            if (!range.loaded) {
                KeyWords key = keys.get(range.key);
                if (range.depth == 0 && key.mayHaveNulls) {
                    int split = separateNulls(key, from, to);
                    push(key.nullsFirst ? from : split, key.nullsFirst ? split : to, range.key + 1, 0, false);
                    from = key.nullsFirst ? split : from;
                    to = key.nullsFirst ? to : split;
                }
                key.load(ids, from, to, range.depth, words);
            }
            if (to - from <= INSERTION_ROWS) {
                insertionSort(from, to);
                pushTies(from, to, range);
            } else {
                split(from, to, range);
            }
        }

        /** Moves the NULLs to their end of a range, and returns where the second part starts. */
        private int separateNulls(KeyWords key, int from, int to) {
            int front = from;
            int back = from;
            for (int i = from; i < to; i++) {
                if (key.isNull(ids[i]) == key.nullsFirst) {
                    ids[front++] = ids[i];
                } else {
                    spareIds[back++] = ids[i];
                }
            }
            System.arraycopy(spareIds, from, ids, front, back - from);
            return front;
        }

        private void split(int from, int to, Range range) {
            long min = words[from];
            long max = min;
            boolean sorted = true;
            for (int i = from + 1; i < to; i++) {
                sorted &= words[i] >= max;
                min = Math.min(min, words[i]);
                max = Math.max(max, words[i]);
            }
            if (sorted) {
                pushTies(from, to, range);
                return;
            }
            int differing = Long.SIZE - Long.numberOfLeadingZeros(max - min);
            int useful = Integer.SIZE - Integer.numberOfLeadingZeros(to - from) - 1;
            int bits = Math.min(differing, Math.min(useful, MAX_RADIX_BITS));
            distribute(from, to, min, differing - bits, 1 << bits);
            int start = from;
            for (int bucket = 0; bucket < 1 << bits; bucket++) {
                int end = counts[bucket];
                if (end - start > 1 && bits == differing) {
                    pushNextWord(start, end, range);
                } else if (end - start > INSERTION_ROWS) {
                    push(start, end, range.key, range.depth, true);
                } else if (end - start > 1) {
                    insertionSort(start, end);
                    pushTies(start, end, range);
                }
                start = end;
            }
        }

        /** One counting pass, which leaves each bucket's end in {@link #counts}. */
        private void distribute(int from, int to, long min, int shift, int buckets) {
            if (counts.length < buckets) {
                counts = new int[buckets];
            }
            int[] cursors = counts;
            Arrays.fill(cursors, 0, buckets, 0);
            for (int i = from; i < to; i++) {
                cursors[(int) ((words[i] - min) >>> shift)]++;
            }
            int next = from;
            for (int bucket = 0; bucket < buckets; bucket++) {
                int count = cursors[bucket];
                cursors[bucket] = next;
                next += count;
            }
            for (int i = from; i < to; i++) {
                int target = cursors[(int) ((words[i] - min) >>> shift)]++;
                spareWords[target] = words[i];
                spareIds[target] = ids[i];
            }
            System.arraycopy(spareWords, from, words, from, to - from);
            System.arraycopy(spareIds, from, ids, from, to - from);
        }

        private void insertionSort(int from, int to) {
            for (int i = from + 1; i < to; i++) {
                long word = words[i];
                int id = ids[i];
                int hole = i;
                for (; hole > from && words[hole - 1] > word; hole--) {
                    words[hole] = words[hole - 1];
                    ids[hole] = ids[hole - 1];
                }
                words[hole] = word;
                ids[hole] = id;
            }
        }

        private void pushTies(int from, int to, Range range) {
            int start = from;
            for (int i = from + 1; i <= to; i++) {
                if (i == to || words[i] != words[start]) {
                    if (i - start > 1) {
                        pushNextWord(start, i, range);
                    }
                    start = i;
                }
            }
        }

        private void pushNextWord(int from, int to, Range range) {
            if (keys.get(range.key).continues(words[from], range.depth)) {
                push(from, to, range.key, range.depth + 1, false);
            } else {
                push(from, to, range.key + 1, 0, false);
            }
        }
    }
}
