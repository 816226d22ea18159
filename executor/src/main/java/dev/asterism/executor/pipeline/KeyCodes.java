package dev.asterism.executor.pipeline;

import dev.asterism.storage.block.NarrowBlock;
import dev.asterism.storage.vector.FlatVector;
import java.util.List;

/**
 * A dimension with unique keys, reduced to a small code for each key. Keys whose rows have the same values share a code,
 * so a calendar that is asked only for its years has a code for each year. Code 0 is for a missing key, and its values
 * are NULL where that can occur. Threads may share it once every key has been put.
 */
public final class KeyCodes {
    /** Keys from a range this small address their codes directly, which is quicker than finding their ranks. */
    private static final int MAX_DIRECT_SPAN = 1 << 16;

    private final KeySet keys;
    private final List<FlatVector> columns;
    private final boolean direct;

    /** By the key's distance from the origin if {@link #direct}, and else by its rank plus one. */
    private final int[] codes;

    /** Each column has a value for each code. */
    public KeyCodes(KeySet keys, List<FlatVector> columns) {
        this.keys = keys;
        this.columns = columns;
        direct = isDirect(keys);
        codes = new int[length(keys)];
    }

    /** What the codes of these keys take, without the columns. */
    public static long bytesFor(KeySet keys) {
        return (long) Integer.BYTES * length(keys);
    }

    /** Gives some keys of the set their codes. */
    public void put(long[] rowKeys, int[] rowCodes) {
        long origin = keys.origin();
        for (int row = 0; row < rowCodes.length; row++) {
            codes[direct ? (int) (rowKeys[row] - origin) : keys.rankOf(rowKeys[row]) + 1] = rowCodes[row];
        }
    }

    /** The number of codes, 0 among them. */
    public int codeCount() {
        return columns.get(0).size();
    }

    /** A column's value for each code. */
    public FlatVector column(int column) {
        return columns.get(column);
    }

    public int codeOf(long key) {
        if (!direct) {
            return codes[keys.rankOf(key) + 1];
        }
        long at = key - keys.origin();
        return at >= 0 && at < codes.length ? codes[(int) at] : 0;
    }

    /** Replaces the first {@code count} of some of a block's offsets by the codes of their values. */
    public void find(NarrowBlock block, int[] offsets, int count) {
        long base = block.base();
        if (direct && base >= keys.origin() && base <= keys.last() && block.maxOffset() <= keys.last() - base) {
            lookUp(codes, (int) (base - keys.origin()), offsets, count);
            return;
        }
        for (int i = 0; i < count; i++) {
            offsets[i] = codeOf(base + offsets[i]);
        }
    }

    private static void lookUp(int[] table, int first, int[] offsets, int count) {
        for (int i = 0; i < count; i++) {
            offsets[i] = table[first + offsets[i]];
        }
    }

    private static boolean isDirect(KeySet keys) {
        return keys.words().length <= MAX_DIRECT_SPAN / Long.SIZE;
    }

    private static int length(KeySet keys) {
        return isDirect(keys) ? keys.words().length * Long.SIZE : keys.size() + 1;
    }
}
