package dev.asterism.storage.block;

/** Searches blocks of the {@link Layout#LONG} layout whose values rise or repeat, and are never NULL. */
public final class SortedBlocks {
    private SortedBlocks() {}

    /**
     * The rows with values from {@code low} to {@code high}. The search starts where the value would lie if the keys were
     * spread evenly, as they mostly are, and so touches one or two lines of the processor's cache instead of ten.
     *
     * @param least the block's first value
     * @param greatest its last
     */
    public static Span between(Block block, long least, long greatest, long low, long high) {
        int count = block.rowCount();
        int from = 0;
        if (low > least) {
            double rowsPerValue = rowsPerValue(count, least, greatest);
            int guess = guess(count, 0, least, low, rowsPerValue);
            guess = guess(count, guess, Blocks.getLong(block, guess), low, rowsPerValue);
            from = countBelow(block, low, guess);
        }
        return new Span(from, high >= greatest ? count : countBelow(block, high + 1, Math.min(from, count - 1)));
    }

    /** How many of some sorted values are below another. The loop has no branch that the processor could mispredict. */
    public static int countBelow(long[] values, int count, long value) {
        int from = 0;
        for (int left = count; left > 1; left -= left >>> 1) {
            from += (left >>> 1) & -isBelow(values[from + (left >>> 1) - 1], value);
        }
        return count == 0 ? 0 : from + isBelow(values[from], value);
    }

    /** 1 or 0, from the sign of the difference, corrected for overflow. */
    private static int isBelow(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
    }

    public static double rowsPerValue(int rowCount, long least, long greatest) {
        return (rowCount - 1) / Math.max(1, (double) greatest - (double) least);
    }

    /** Where a value is likely to lie, given the value in some row. */
    public static int guess(int rowCount, int knownRow, long knownValue, long value, double rowsPerValue) {
        int row = (int) (knownRow + ((double) value - (double) knownValue) * rowsPerValue + 0.5);
        return Math.max(0, Math.min(rowCount - 1, row));
    }

    /** Strides away from a guess in doubling steps until the value is enclosed, then halves the gap. */
    private static int countBelow(Block block, long value, int guess) {
        int below = guess;
        int notBelow = guess;
        if (Blocks.getLong(block, guess) < value) {
            notBelow++;
            for (int step = 2; notBelow < block.rowCount() && Blocks.getLong(block, notBelow) < value; step *= 2) {
                below = notBelow;
                notBelow = Math.min(block.rowCount(), notBelow + step);
            }
        } else {
            below--;
            for (int step = 2; below >= 0 && Blocks.getLong(block, below) >= value; step *= 2) {
                notBelow = below;
                below = Math.max(-1, below - step);
            }
        }
        while (notBelow - below > 1) {
            int middle = (below + notBelow) >>> 1;
            if (Blocks.getLong(block, middle) < value) {
                below = middle;
            } else {
                notBelow = middle;
            }
        }
        return notBelow;
    }
}
