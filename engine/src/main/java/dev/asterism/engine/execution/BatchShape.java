package dev.asterism.engine.execution;

import dev.asterism.engine.setting.Setting;
import dev.asterism.engine.setting.Settings;

/** How many rows a plan's batches have, and how many threads make them. Both are fewer for very wide rows. */
record BatchShape(int rows, int threads) {
    /** Up to this many columns, a batch is a few megabytes at most. */
    private static final int ORDINARY_WIDTH = 128;

    /** A wide batch takes this share of the budget. A smaller one would have its blocks decoded more often. */
    private static final int SHARE = 16;

    private static final long LARGEST_BATCH_BYTES = 32 << 20;
    /** Each thread's work is taken to need room for this many batches. */
    private static final int BATCHES_PER_THREAD = 8;

    static BatchShape of(int width, Settings settings, long budget) {
        int rows = settings.get(Setting.BATCH_ROWS);
        int threads = settings.get(Setting.THREADS);
        if (width <= ORDINARY_WIDTH) {
            return new BatchShape(rows, threads);
        }
        long rowBytes = (long) Long.BYTES * width;
        long bytes = Math.min(
                LARGEST_BATCH_BYTES, Math.min(budget / SHARE, settings.get(Setting.MEMORY_LIMIT) / (SHARE / 2)));
        long fewerRows = Math.max(1, Math.min(rows, bytes / rowBytes));
        long fewerThreads = Math.max(1, Math.min(threads, budget / (BATCHES_PER_THREAD * fewerRows * rowBytes)));
        return new BatchShape((int) fewerRows, (int) fewerThreads);
    }
}
