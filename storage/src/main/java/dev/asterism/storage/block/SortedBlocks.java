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
            double perValue = (count - 1) / Math.max(1, (double) greatest - (double) least);
            int guess = within(count, ((double) low - (double) least) * perValue + 0.5);
            guess = within(count, guess + ((double) low - (double) Blocks.getLong(block, guess)) * perValue + 0.5);
            from = countBelow(block, low, guess);
        }
        return new Span(from, high >= greatest ? count : countBelow(block, high + 1, Math.min(from, count - 1)));
    }

    private static int within(int count, double row) {
        return (int) Math.max(0, Math.min(count - 1, row));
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
