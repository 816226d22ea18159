package dev.asterism.storage.store;

import dev.asterism.storage.cache.BlockCache;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.extent.ExtentSpace;
import dev.asterism.storage.file.Folder;
import dev.asterism.storage.file.HandleCache;
import dev.asterism.storage.snapshot.RowConditions;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How a store runs. None of it is stored, so a database may be opened again with other options.
 *
 * @param blockRows rows in a block of a new extent
 * @param extentRows the most rows in a new extent
 * @param cache holds decoded blocks; stores may share one, and a store that closes takes its blocks out
 * @param handles bounds the open files; stores may share one
 * @param encoders threads that help to encode columns; the caller works too, so they may all be busy
 * @param background whether the store checkpoints, compacts and keeps room on its disk by itself
 */
public record StoreOptions(
        int blockRows,
        int extentRows,
        BlockCache cache,
        HandleCache handles,
        Executor encoders,
        boolean background,
        RowConditions conditions) {
    public static final int MAX_BLOCK_ROWS = 1 << 14;
    public static final int MAX_EXTENT_ROWS = 1 << 22;

    public StoreOptions {
        requireRange("block_rows", blockRows, MAX_BLOCK_ROWS);
        requireRange("extent_rows", extentRows, MAX_EXTENT_ROWS);
    }

    /** Blocks of 8,192 rows, extents of 128 blocks, a budget of half the heap, and no helpers. */
    public static StoreOptions defaults() {
        return new StoreOptions(
                1 << 13,
                1 << 20,
                new BlockCache(Runtime.getRuntime().maxMemory() / 2),
                new HandleCache(),
                Runnable::run,
                true,
                RowConditions.NONE);
    }

    public StoreOptions withBlockRows(int blockRows) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public StoreOptions withExtentRows(int extentRows) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public StoreOptions withCacheBytes(long bytes) {
        return withCache(new BlockCache(bytes));
    }

    public StoreOptions withCache(BlockCache cache) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public StoreOptions withHandles(HandleCache handles) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public StoreOptions withEncoders(Executor encoders) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public StoreOptions withBackground(boolean background) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public StoreOptions withConditions(RowConditions conditions) {
        return new StoreOptions(blockRows, extentRows, cache, handles, encoders, background, conditions);
    }

    public ExtentSpace spaceIn(Folder folder) {
        return new ExtentSpace(folder, cache, new AtomicLong(), blockRows, extentRows, encoders, conditions);
    }

    private static void requireRange(String name, int value, int maximum) {
        if (value < 1 || value > maximum) {
            throw new AsterismException(
                    SqlState.INVALID_PARAMETER_VALUE,
                    "%s must be from 1 to %d, not %d".formatted(name, maximum, value));
        }
    }
}
