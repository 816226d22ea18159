package dev.asterism.storage.extent;

import dev.asterism.storage.block.Block;
import dev.asterism.storage.block.Blocks;
import dev.asterism.storage.block.DictionaryBlock;
import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.NumericVector;
import dev.asterism.storage.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Holds a column's blocks as codes in order of appearance, until the extent ends and the entries can be sorted. */
public final class DictionaryBuilder {
    private static final int MAX_ENTRIES = 1 << 16;
    private static final int MAX_ENTRY_BYTES = 4 << 20;

    /** A reader needs all of a dictionary for a single row, so a larger one than this must halve the values. */
    private static final int SMALL_BYTES = 1 << 20;
    /** Below this many entries a dictionary is kept even if few of them repeat. */
    private static final int FEW_ENTRIES = 1 << 12;
    /** What a block takes besides its codes. */
    private static final long BLOCK_BYTES = 64;

    private final List<NarrowBlock.OfChars> blocks = new ArrayList<>();
    private byte[] data = new byte[64];
    private int[] offsets = new int[17];
    /** Open addressing; a slot holds a code plus one. */
    private int[] slots = new int[64];

    private int size;
    private long rows;
    private long values;

    DictionaryBuilder() {}

    /** One block in its narrowest form, with a dictionary of its own if it is text whose values repeat. */
    public static Block encodeAlone(FlatVector values) {
        DictionaryBuilder builder = new DictionaryBuilder();
        if (!(values instanceof BytesVector text)
                || values instanceof NumericVector
                || !builder.tryAdd(text)
                || !builder.isWorthKeeping()
                || builder.isLarge()
                || 2 * builder.size > text.size()) {
            return Blocks.of(values);
        }
        List<LongVector> codes = new ArrayList<>();
        BytesVector entries = builder.sort(new BoundsBuilder(Layout.BYTES), codes::add);
        return new DictionaryBlock(entries, (NarrowBlock) Blocks.of(codes.get(0)));
    }

    /** Adds a block, unless that would make the dictionary not worth having. */
    boolean tryAdd(BytesVector block) {
        char[] codes = new char[block.size()];
        ShortValueCodes recent = new ShortValueCodes();
        for (int row = 0; row < codes.length; row++) {
            if (!block.isNull(row)) {
                int code = recent.find(block.data(), block.offsets()[row], block.offsets()[row + 1]);
                if (code == ShortValueCodes.UNKNOWN) {
                    code = codeOf(block, row);
                    recent.remember(code);
                }
                if (code < 0) {
                    return false;
                }
                codes[row] = (char) code;
            }
        }
        rows += codes.length;
        values += codes.length - Bitmaps.count(block.nulls());
        // The first rows hardly repeat even if they are drawn evenly from as many values as would fit.
        if (!repeatsEnough() && size > -MAX_ENTRIES * Math.expm1((double) -values / MAX_ENTRIES)) {
            return false;
        }
        blocks.add(new NarrowBlock.OfChars(0, Character.MAX_VALUE, codes, block.nulls()));
        return true;
    }

    /** For when the last block has been added. */
    boolean isWorthKeeping() {
        return size > 0 && (isLarge() ? size <= values / 2 : repeatsEnough());
    }

    boolean isLarge() {
        return offsets[size] > SMALL_BYTES;
    }

    private boolean repeatsEnough() {
        return size <= FEW_ENTRIES || size <= values * 7 / 8;
    }

    long heldBytes() {
        return Character.BYTES * rows
                + BLOCK_BYTES * blocks.size()
                + data.length
                + (long) Integer.BYTES * (offsets.length + slots.length);
    }

    /** Gives back the blocks that were added, as values. */
    void forEachBlock(Consumer<FlatVector> consumer) {
        BytesVector entries = entries();
        for (NarrowBlock.OfChars block : blocks) {
            VectorBuilder decoded = new VectorBuilder(Layout.BYTES, block.rowCount());
            long[] nulls = block.nulls();
            for (int row = 0; row < block.rowCount(); row++) {
                if (nulls != null && Bitmaps.get(nulls, row)) {
                    decoded.appendNull();
                } else {
                    decoded.append(entries, block.offsets()[row]);
                }
            }
            consumer.accept(decoded.build());
        }
    }

    /** Returns the sorted entries, and reports each block's bounds and its codes into them. */
    BytesVector sort(BoundsBuilder bounds, Consumer<LongVector> consumer) {
        BytesVector entries = entries();
        int[] order = KeySorter.sort(List.of(entries));
        int[] ranks = new int[size];
        for (int rank = 0; rank < size; rank++) {
            ranks[order[rank]] = rank;
        }
        BytesVector sorted = entries.gather(order, size);
        for (NarrowBlock.OfChars block : blocks) {
            long[] nulls = block.nulls();
            char[] unsorted = block.offsets();
            long[] codes = new long[unsorted.length];
            int least = Integer.MAX_VALUE;
            int greatest = -1;
            for (int row = 0; row < codes.length; row++) {
                if (nulls == null || !Bitmaps.get(nulls, row)) {
                    int rank = ranks[unsorted[row]];
                    codes[row] = rank;
                    least = Math.min(least, rank);
                    greatest = Math.max(greatest, rank);
                }
            }
            bounds.addKnown(sorted, greatest < 0 ? -1 : least, greatest, Bitmaps.count(nulls));
            consumer.accept(new LongVector(codes, codes.length, nulls));
        }
        return sorted;
    }

    private BytesVector entries() {
        return new BytesVector(data, offsets, size, null);
    }

    /** -1 if the value is new and there is no room for it. */
    private int codeOf(BytesVector block, int row) {
        int from = block.offsets()[row];
        int to = block.offsets()[row + 1];
        int mask = slots.length - 1;
        int slot = (int) ValueHash.of(block, row) & mask;
        while (slots[slot] != 0) {
            int code = slots[slot] - 1;
            if (Arrays.equals(data, offsets[code], offsets[code + 1], block.data(), from, to)) {
                return code;
            }
            slot = (slot + 1) & mask;
        }
        if (size == MAX_ENTRIES || to - from > MAX_ENTRY_BYTES - offsets[size]) {
            return -1;
        }
        append(block.data(), from, to);
        slots[slot] = size;
        if (4 * size > slots.length) {
            rehash();
        }
        return size - 1;
    }

    private void append(byte[] bytes, int from, int to) {
        int end = offsets[size] + to - from;
        if (end > data.length) {
            data = Arrays.copyOf(data, Math.max(end, Math.min(MAX_ENTRY_BYTES, 2 * data.length)));
        }
        if (size + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * size + 1);
        }
        System.arraycopy(bytes, from, data, offsets[size], to - from);
        offsets[++size] = end;
    }

    private void rehash() {
        slots = new int[2 * slots.length];
        int mask = slots.length - 1;
        BytesVector entries = entries();
        for (int code = 0; code < size; code++) {
            int slot = (int) ValueHash.of(entries, code) & mask;
            while (slots[slot] != 0) {
                slot = (slot + 1) & mask;
            }
            slots[slot] = code + 1;
        }
    }
}
