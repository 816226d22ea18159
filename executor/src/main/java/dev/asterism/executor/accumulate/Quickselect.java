package dev.asterism.executor.accumulate;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Finds the words that some positions of an array would hold if it were sorted, in linear time. It reorders the array. */
final class Quickselect {
    private static final int SORTED_WORDS = 16;

    private final long[] words;
    private final int size;

    /** The position that was last asked for. No word before it is greater than its own, and none after it is less. */
    private int settled = -1;

    Quickselect(long[] words, int size) {
        this.words = words;
        this.size = size;
    }

    long at(int position) {
        if (position > settled) {
            settle(position, settled + 1, size);
        } else if (position < settled) {
            settle(position, 0, settled);
        }
        settled = position;
        return words[position];
    }

    private void settle(int position, int start, int end) {
        int from = start;
        int to = end;
        while (to - from > SORTED_WORDS) {
            long pivot = pivot(position, from, to);
            int split = partition(from, to, pivot);
            if (position < split) {
                to = split;
            } else if (split > from) {
                from = split;
            } else {
                // The pivot is the least word, so its copies are taken off the front.
                from = pivot == Long.MAX_VALUE ? to : partition(from, to, pivot + 1);
                if (position < from) {
                    return;
                }
            }
        }
        Arrays.sort(words, from, to);
    }

    /**
     * A word from a random sample, so that no input is slow. It is likely to lie a little past the position, seen from the
     * nearer end, so that most of the range is dropped.
     */
    private long pivot(int position, int from, int to) {
        int count = to - from;
        long[] sample = new long[Math.max(3, (int) Math.sqrt(count) / 4)];
        for (int i = 0; i < sample.length; i++) {
            sample[i] = words[ThreadLocalRandom.current().nextInt(from, to)];
        }
        Arrays.sort(sample);
        int rank = (int) ((long) (position - from) * sample.length / count);
        int margin = (int) Math.sqrt(sample.length);
        int middle = sample.length / 2;
        return sample[rank < middle ? Math.min(middle, rank + margin) : Math.max(middle, rank - margin)];
    }

    /** Moves the words that are less than the pivot to the front, without branching, and returns where the rest start. */
    private int partition(int from, int to, long pivot) {
        long[] values = words;
        int split = from;
        for (int i = from; i < to; i++) {
            long word = values[i];
            values[i] = values[split];
            values[split] = word;
            long difference = word - pivot;
            split += (int) ((difference ^ ((word ^ pivot) & (difference ^ word))) >>> 63);
        }
        return split;
    }
}
