package dev.asterism.executor.scan;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.Bitmaps;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps scans from using {@link SimdKernels} until the JIT has compiled them. Before that they are a hundred times slower
 * than the scalar loops, which would cost a JVM's first queries seconds. So once scans have done enough work, a thread of its
 * own runs them on a few rows until they are fast. Like compiled code, the outcome belongs to the whole JVM.
 */
final class SimdWarmUp {
    /** The release on which the kernels first measured faster. */
    private static final int FIRST_RELEASE = 25;

    /** A program that asks one small question should not pay for the compiling. */
    private static final long ROWS_BEFORE_WARMING = 16 << 20;

    /** Some whole words of a bitmap, and a part of one. */
    private static final int PRACTICE_ROWS = 4 * Long.SIZE + 2;

    private static final int PRACTICES_PER_ROUND = 100;
    private static final int MAX_ROUNDS = 1000;
    private static final long PAUSE_NANOS = 10_000_000;
    private static final int TIMED_ROWS = 4096;

    /** All the kernels together take a fifth of this once they are compiled, and each takes more before. */
    private static final double FAST_NANOS_PER_ROW = 2.5;

    private static final AtomicLong rowsTested = new AtomicLong();
    private static volatile @Nullable SimdKernels warm;

    private final List<NarrowBlock> blocks;
    private final long[] bitmap;
    private final int[] rows;
    private final short[] folded = new short[SimdKernels.FOLDED_WORDS];

    private SimdWarmUp(int rowCount) {
        blocks = List.of(
                new NarrowBlock.OfBytes(0, 1, new byte[rowCount], null),
                new NarrowBlock.OfChars(0, 1, new char[rowCount], null),
                new NarrowBlock.OfInts(0, 1, new int[rowCount], null));
        bitmap = Bitmaps.allocate(rowCount);
        rows = new int[bitmap.length * Long.SIZE];
    }

    /** Null while scans should use the scalar loops. */
    static @Nullable SimdKernels kernels() {
        return warm;
    }

    /** Counts rows that a scalar loop has tested. */
    static void tested(int rows) {
        if (rowsTested.get() >= ROWS_BEFORE_WARMING) {
            return;
        }
        long before = rowsTested.getAndAdd(rows);
        if (before < ROWS_BEFORE_WARMING
                && before + rows >= ROWS_BEFORE_WARMING
                && Runtime.version().feature() >= FIRST_RELEASE) {
            Thread thread = new Thread(SimdWarmUp::run, "asterism-simd-warm-up");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private static void run() {
        SimdKernels kernels = SimdKernels.load();
        if (kernels == null) {
            return;
        }
        SimdWarmUp practice = new SimdWarmUp(PRACTICE_ROWS);
        SimdWarmUp timed = new SimdWarmUp(TIMED_ROWS);
        for (int round = 0; round < MAX_ROUNDS; round++) {
            for (int i = 0; i < PRACTICES_PER_ROUND; i++) {
                practice.exercise(kernels, i);
            }
            long began = System.nanoTime();
            timed.exercise(kernels, round);
            if (System.nanoTime() - began < FAST_NANOS_PER_ROW * TIMED_ROWS) {
                warm = kernels;
                return;
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    /** Rows pass and fail in turns, since the JIT leaves out what it has not seen happen. */
    private void exercise(SimdKernels kernels, int turn) {
        for (NarrowBlock block : blocks) {
            kernels.keepBetween(block, turn % 2, 1, bitmap);
        }
        if (kernels.isWide()) {
            folded[0] = (short) -(turn % 2);
            kernels.keepFolded(blocks.get(0), folded, 0, bitmap);
            kernels.keepFolded(blocks.get(1), folded, 0, bitmap);
            Arrays.fill(bitmap, turn * 0x9E37_79B9_7F4A_7C15L);
            kernels.list(bitmap, bitmap.length, rows);
            kernels.keep(bitmap, bitmap.length, rows);
        }
    }
}
