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
            long pivot = pivot(from, to);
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

    /** The median of three random words, so that no input is slow. */
    private long pivot(int from, int to) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long first = words[random.nextInt(from, to)];
        long second = words[random.nextInt(from, to)];
        return Math.max(Math.min(first, second), Math.min(Math.max(first, second), words[random.nextInt(from, to)]));
    }

    /** Moves the words that are less than the pivot to the front, without branching, and returns where the rest start. */
    private int partition(int from, int to, long pivot) {
        long[] values = words;
        int split = from;
        for (int i = from; i < to; i++) {
            long word = values[i];
            values[i] = values[split];
            values[split] = word;
            split += isLess(word, pivot);
        }
        return split;
    }

    /** 1 or 0, found without a branch. */
    static int isLess(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }
}
