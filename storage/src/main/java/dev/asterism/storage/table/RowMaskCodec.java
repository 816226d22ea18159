package dev.asterism.storage.table;

import com.google.protobuf.ByteString;
import dev.asterism.storage.format.Framing;
import dev.asterism.storage.format.Stored;
import dev.asterism.storage.vector.Bitmaps;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A set of positions as a message: as runs, or as a bitmap when that is smaller. Neither depends on the block size. */
public final class RowMaskCodec {
    /** A run takes at least two bytes. */
    private static final int BITS_PER_RUN = 16;

    private RowMaskCodec() {}

    public static Stored.Positions encode(RowMask mask) {
        int blocks = mask.blockCount();
        while (blocks > 0 && mask.block(blocks - 1) == null) {
            blocks--;
        }
        int end = blocks * mask.blockRows();
        long runs = 0;
        for (int block = 0; block < blocks; block++) {
            long[] bitmap = mask.block(block);
            runs += bitmap == null ? 0 : countRuns(bitmap);
            if (runs * BITS_PER_RUN > end) {
                return asBitmap(mask, end);
            }
        }
        return asRuns(mask);
    }

    private static int countRuns(long[] bitmap) {
        int runs = 0;
        long carried = 0;
        for (long word : bitmap) {
            runs += Long.bitCount(word & ~((word << 1) | carried));
            carried = word >>> 63;
        }
        return runs;
    }

    public static RowMask decode(Stored.Positions positions, int blockRows) {
        if (!positions.getBitmap().isEmpty()) {
            return ofBitmap(positions.getBitmap(), blockRows);
        }
        RowMask.Builder builder = new RowMask.Builder(blockRows);
        int position = 0;
        for (int run = 0; run < positions.getRunsCount(); run += 2) {
            position += positions.getRuns(run);
            for (int end = position + positions.getRuns(run + 1); position < end; position++) {
                builder.add(position);
            }
        }
        return builder.build();
    }

    private static RowMask ofBitmap(ByteString bitmap, int blockRows) {
        long[] @Nullable [] blocks = new long[(bitmap.size() * Byte.SIZE + blockRows - 1) / blockRows][];
        long[] words = new long[Bitmaps.words(blocks.length * blockRows)];
        ByteBuffer bytes = Framing.wrap(new byte[words.length * Long.BYTES]);
        bitmap.copyTo(bytes);
        bytes.rewind().asLongBuffer().get(words);
        BitSet unaligned = blockRows % Long.SIZE == 0 ? null : BitSet.valueOf(words);
        long[] none = Bitmaps.allocate(blockRows);
        for (int block = 0; block < blocks.length; block++) {
            long[] bits = unaligned == null
                    ? Arrays.copyOfRange(words, block * none.length, (block + 1) * none.length)
                    : Arrays.copyOf(
                            unaligned
                                    .get(block * blockRows, (block + 1) * blockRows)
                                    .toLongArray(),
                            none.length);
            blocks[block] = Arrays.equals(bits, none) ? null : bits;
        }
        return RowMask.of(blockRows, blocks);
    }

    private static Stored.Positions asBitmap(RowMask mask, int end) {
        long[] words = new long[Bitmaps.words(end) + 1];
        for (int block = 0; block < mask.blockCount(); block++) {
            long[] bitmap = mask.block(block);
            int first = (block * mask.blockRows()) >>> 6;
            int shift = (block * mask.blockRows()) & 63;
            if (bitmap != null && shift == 0) {
                System.arraycopy(bitmap, 0, words, first, bitmap.length);
                continue;
            }
            for (int word = 0; bitmap != null && word < bitmap.length; word++) {
                words[first + word] |= bitmap[word] << shift;
                words[first + word + 1] |= (bitmap[word] >>> 1) >>> (63 - shift);
            }
        }
        byte[] bytes = new byte[words.length * Long.BYTES];
        Framing.wrap(bytes).asLongBuffer().put(words);
        return Stored.Positions.newBuilder()
                .setBitmap(ByteString.copyFrom(bytes, 0, (end + 7) / 8))
                .build();
    }

    private static Stored.Positions asRuns(RowMask mask) {
        Stored.Positions.Builder positions = Stored.Positions.newBuilder();
        int previousEnd = 0;
        int start = 0;
        int end = 0;
        for (int block = 0; block < mask.blockCount(); block++) {
            long[] bitmap = mask.block(block);
            for (int word = 0; bitmap != null && word < bitmap.length; word++) {
                for (long bits = bitmap[word]; bits != 0; bits &= bits - 1) {
                    int position = block * mask.blockRows() + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                    if (position != end) {
                        if (end > start) {
                            positions.addRuns(start - previousEnd).addRuns(end - start);
                            previousEnd = end;
                        }
                        start = position;
                    }
                    end = position + 1;
                }
            }
        }
        return positions.addRuns(start - previousEnd).addRuns(end - start).build();
    }
}
