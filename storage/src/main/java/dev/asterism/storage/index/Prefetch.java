package dev.asterism.storage.index;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.BlockBounds;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.SortedBlocks;
import dev.asterism.storage.vector.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * Touches the entries that the searches for some integer keys will read. A search waits for main memory several times
 * over; here each step is a short loop over all the keys, so that their waits overlap. It changes no result.
 */
public final class Prefetch {
    /** So many keys' entries stay in the processor's nearest caches until they are searched for. */
    public static final int KEYS = 32;

    private final Piece[] pieces = new Piece[KEYS];
    private final int[] blocks = new int[KEYS];
    private final long[] values = new long[KEYS];
    private final double[] rowsPerValue = new double[KEYS];
    private final int[] rows = new int[KEYS];
    private final @Nullable Block[] keyBlocks = new Block[KEYS];
    private final @Nullable Block[] idBlocks = new Block[KEYS];

    /** Takes up to {@link #KEYS} keys. What was read ends up in an array, so that the compiler keeps the reads. */
    public void touch(Run run, LongVector keys, int from, int to) {
        int count = 0;
        for (int key = from; key < to; key++) {
            int piece = run.firstReaching(keys, key);
            if (piece < run.pieces().size() && !run.pieces().get(piece).isAbove(keys, key)) {
                aim(count++, run.pieces().get(piece), keys, key);
            }
        }
        for (int i = 0; i < count; i++) {
            keyBlocks[i] = pieces[i].column(0).cached(blocks[i]);
            idBlocks[i] = pieces[i].isInPlace() ? null : pieces[i].rowIdColumn().cached(blocks[i]);
        }
        for (int i = 0; i < count; i++) {
            Block block = keyBlocks[i];
            if (block != null) {
                rows[i] = SortedBlocks.guess(
                        block.rowCount(), rows[i], Blocks.getLong(block, rows[i]), values[i], rowsPerValue[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            Block keyBlock = keyBlocks[i];
            Block idBlock = idBlocks[i];
            values[i] = (keyBlock == null ? 0 : Blocks.getLong(keyBlock, rows[i]))
                    + (idBlock == null ? 0 : Blocks.getLong(idBlock, rows[i]));
        }
    }

    private void aim(int slot, Piece piece, LongVector keys, int key) {
        BlockBounds bounds = piece.column(0).bounds();
        int block = PieceSearch.firstReaching(bounds, piece.file().blockCount(), keys, key);
        long least = ((LongVector) bounds.minimums()).values()[block];
        long greatest = ((LongVector) bounds.maximums()).values()[block];
        int rowCount = piece.file().rowCount(block);
        pieces[slot] = piece;
        blocks[slot] = block;
        values[slot] = keys.values()[key];
        rowsPerValue[slot] = SortedBlocks.rowsPerValue(rowCount, least, greatest);
        rows[slot] = SortedBlocks.guess(rowCount, 0, least, values[slot], rowsPerValue[slot]);
    }
}
