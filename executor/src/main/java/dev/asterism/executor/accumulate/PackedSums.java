package dev.asterism.executor.accumulate;

import static dev.asterism.executor.accumulate.Accumulator.MIN_ROWS_PER_GROUP;
import static dev.asterism.executor.accumulate.Accumulator.STRIPES;
import static dev.asterism.executor.accumulate.Accumulator.stripeOf;

/** Sums a batch by group faster than one checked addition for each row does. */
final class PackedSums {
    private PackedSums() {}

    /**
     * Adds many small values to few groups with one unchecked addition for each row: a word holds a group's sum above its
     * count, for a strip of rows too short to overflow either. Returns false, with nothing done, when that would not pay.
     */
    static boolean add(int[] groups, long[] values, int count, int groupCount, Totals totals) {

        if (groupCount > count / MIN_ROWS_PER_GROUP) {
            return false;
        }
        long magnitude = 0;
        for (int row = 0; row < count; row++) {
            magnitude |= values[row] ^ (values[row] >> 63);
        }
        int countBits = Math.min(Integer.SIZE - 2, (Long.numberOfLeadingZeros(magnitude) - 1) / 2);
        int strip = (1 << countBits) - 1;
        if (groupCount > strip / MIN_ROWS_PER_GROUP) {
            return false;
        }
        long[] packed = new long[groupCount * STRIPES];
        for (int from = 0; from < count; from += strip) {
            addStrip(groups, values, from, Math.min(count, from + strip), countBits, packed);
            for (int group = 0; group < groupCount; group++) {
                long word = 0;
                for (int at = group * STRIPES; at < (group + 1) * STRIPES; at++) {
                    word += packed[at];
                    packed[at] = 0;
                }
                totals.addTotal(group, word >> countBits, word & strip);
            }
        }
        return true;
    }

    private static void addStrip(int[] groups, long[] values, int from, int to, int countBits, long[] packed) {
        int row = from;
        // All the reads of a turn come before its stores, whose addresses they would otherwise wait for.
        for (; row < to - 3; row += 4) {
            int first = stripeOf(groups[row], 0);
            int second = stripeOf(groups[row + 1], 1);
            int third = stripeOf(groups[row + 2], 2);
            int fourth = stripeOf(groups[row + 3], 3);
            long firstSum = packed[first] + (values[row] << countBits);
            long secondSum = packed[second] + (values[row + 1] << countBits);
            long thirdSum = packed[third] + (values[row + 2] << countBits);
            long fourthSum = packed[fourth] + (values[row + 3] << countBits);
            packed[first] = firstSum + 1;
            packed[second] = secondSum + 1;
            packed[third] = thirdSum + 1;
            packed[fourth] = fourthSum + 1;
        }
        for (; row < to; row++) {
            packed[stripeOf(groups[row], row)] += (values[row] << countBits) + 1;
        }
    }
}
