package dev.asterism.storage.table;

import dev.asterism.storage.vector.Bitmaps;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable set of positions in a {@link RowSet}: a bitmap for each block. Versions share the unchanged blocks. */
public final class RowMask {
    private final int blockRows;
    private final long[] @Nullable [] blocks;
    private final int count;

    private RowMask(int blockRows, long[] @Nullable [] blocks, int count) {
        this.blockRows = blockRows;
        this.blocks = blocks;
        this.count = count;
    }

    public static RowMask empty(int blockRows) {
        return new RowMask(blockRows, new long[0][], 0);
    }

    /** The first so many positions. */
    public static RowMask first(int count, int blockRows) {
        long[] @Nullable [] blocks = new long[(count + blockRows - 1) / blockRows][];
        Arrays.fill(blocks, Bitmaps.allSet(blockRows));
        if (count % blockRows != 0) {
            blocks[blocks.length - 1] = Arrays.copyOf(Bitmaps.allSet(count % blockRows), Bitmaps.words(blockRows));
        }
        return new RowMask(blockRows, blocks, count);
    }

    static RowMask of(int blockRows, long[] @Nullable [] blocks) {
        int count = 0;
        for (long[] block : blocks) {
            count += Bitmaps.count(block);
        }
        return new RowMask(blockRows, blocks, count);
    }

    public int blockRows() {
        return blockRows;
    }

    /** No later block has a row in the set. */
    int blockCount() {
        return blocks.length;
    }

    public int count() {
        return count;
    }

    /** At least the heap that the bitmaps take. */
    public long retainedBytes() {
        return (long) Math.min(count, blocks.length) * Bitmaps.words(blockRows) * Long.BYTES;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public boolean contains(int position) {
        long[] bitmap = count == 0 ? null : block(position / blockRows);
        return bitmap != null && Bitmaps.get(bitmap, position % blockRows);
    }

    /** Null when the set has no row of that block. */
    public long @Nullable [] block(int block) {
        return block < blocks.length ? blocks[block] : null;
    }

    public RowMask union(RowMask other) {
        if (isEmpty() || other.isEmpty()) {
            return isEmpty() ? other : this;
        }
        long[] @Nullable [] united = new long[Math.max(blocks.length, other.blocks.length)][];
        int total = count;
        for (int block = 0; block < united.length; block++) {
            united[block] = Bitmaps.or(block(block), other.block(block), blockRows);
            if (other.block(block) != null) {
                total += Bitmaps.count(united[block]) - Bitmaps.count(block(block));
            }
        }
        return new RowMask(blockRows, united, total);
    }

    public RowMask minus(RowMask other) {
        long[] @Nullable [] rest = new long[blocks.length][];
        int total = 0;
        for (int block = 0; block < rest.length; block++) {
            long[] kept = blocks[block];
            long[] removed = other.block(block);
            if (kept != null && kept != removed) {
                if (removed != null) {
                    kept = kept.clone();
                    for (int word = 0; word < kept.length; word++) {
                        kept[word] &= ~removed[word];
                    }
                }
                int left = Bitmaps.count(kept);
                rest[block] = left == 0 ? null : kept;
                total += left;
            }
        }
        return new RowMask(blockRows, rest, total);
    }

    public boolean intersects(RowMask other) {
        return minus(other).count != count;
    }

    /** The first position in the set that is not below {@code from}; -1 if there is none. */
    public int next(int from) {
        int row = from % blockRows;
        for (int block = from / blockRows; block < blocks.length; block++, row = 0) {
            long[] bitmap = blocks[block];
            for (int word = row >>> 6; bitmap != null && word < bitmap.length; word++) {
                long bits = word == row >>> 6 ? bitmap[word] & (-1L << row) : bitmap[word];
                if (bits != 0) {
                    return block * blockRows + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                }
            }
        }
        return -1;
    }

    /** Collects positions; fastest when they come block by block. It builds once. */
    public static final class Builder {
        private final int blockRows;
        private long[] @Nullable [] blocks = new long[0][];
        private long[] bitmap = {};
        private int blockStart;
        private int blockEnd;

        public Builder(int blockRows) {
            this.blockRows = blockRows;
        }

        public void add(int position) {
            if (position < blockStart || position >= blockEnd) {
                moveTo(position / blockRows);
            }
            Bitmaps.set(bitmap, position - blockStart);
        }

        /** Adds {@code values[i] - base} from {@code from} on, while it stays in one block. Returns where it stopped. */
        int addWithinBlock(long[] values, int from, int to, long base, int positions) {
            add((int) (values[from] - base));
            long[] words = bitmap;
            long first = base + blockStart;
            int rows = Math.min(blockEnd, positions) - blockStart;
            int next = from + 1;
            for (; next < to && values[next] - first >= 0 && values[next] - first < rows; next++) {
                Bitmaps.set(words, (int) (values[next] - first));
            }
            return next;
        }

        private void moveTo(int block) {
            if (block >= blocks.length) {
                blocks = Arrays.copyOf(blocks, Math.max(block + 1, 2 * blocks.length));
            }
            long[] existing = blocks[block];
            bitmap = existing == null ? Bitmaps.allocate(blockRows) : existing;
            blocks[block] = bitmap;
            blockStart = block * blockRows;
            blockEnd = blockStart + blockRows;
        }

        public RowMask build() {
            return of(blockRows, blocks);
        }
    }
}
