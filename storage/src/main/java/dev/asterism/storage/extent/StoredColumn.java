package dev.asterism.storage.extent;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.ColumnFootprint;
import dev.asterism.storage.block.SortedBlocks;
import dev.asterism.storage.block.Span;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import org.jspecify.annotations.Nullable;

/** One column of a {@link RowSet}. Threads may share it. */
public interface StoredColumn {
    /** A block, which is kept for the next reader. */
    Block read(int block);

    /** Some rows of a block, by their places in it. Reading most of a block this way displaces nothing from the cache. */
    FlatVector gather(int block, int[] rows, int count);

    /** A block if the cache holds it, or else null. */
    default @Nullable Block cached(int block) {
        return null;
    }

    /** Appends one row of a block. This and the next two need not read a block that the cache has no room for. */
    default void append(int block, int row, VectorBuilder values) {
        Blocks.append(read(block), row, values);
    }

    /** A value of the {@link Layout#LONG} layout that is not NULL. */
    default long getLong(int block, int row) {
        return Blocks.getLong(read(block), row);
    }

    /** In a block of sorted integers without NULLs, the rows with values from {@code low} to {@code high}. */
    default Span between(int block, long low, long high) {
        long least = ((LongVector) bounds().minimums()).values()[block];
        long greatest = ((LongVector) bounds().maximums()).values()[block];
        return SortedBlocks.between(read(block), least, greatest, low, high);
    }

    BlockBounds bounds();

    /** About what reading one of the larger blocks would put on the heap, if it is text without a dictionary; else 0. */
    default long textBlockBytes() {
        return 0;
    }

    /** By default, that of values which are only in memory. */
    default ColumnFootprint footprint() {
        return new ColumnFootprint(ColumnFootprint.Encoding.PLAIN, 0);
    }

    /** Adds this column's values to a sketch. */
    void addTo(DistinctSketch sketch);
}
