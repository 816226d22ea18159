package dev.asterism.storage.vector;

/** Selection vectors: arrays of row numbers. */
public final class Rows {
    private Rows() {}

    /** {@code count} consecutive rows. */
    public static int[] range(int from, int count) {
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /** Writes the rows whose bit is set, ascending, and returns how many. The last word has no bit past the last row. */
    public static int of(long[] bitmap, int rowCount, int[] out) {
        int count = 0;
        for (int word = 0, words = Bitmaps.words(rowCount); word < words; word++) {
            long rest = bitmap[word];
            int first = word * Long.SIZE;
            int at = count;
            count += Long.bitCount(rest);
            if (rest == -1) {
                for (int i = 0; i < Long.SIZE; i++) {
                    out[at + i] = first + i;
                }
                continue;
            }
            // Four at a time mispredicts less, and may write past the last row that it finds.
            for (; at < count && at + 4 <= out.length; at += 4) {
                out[at] = first + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
                out[at + 1] = first + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
                out[at + 2] = first + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
                out[at + 3] = first + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
            for (; rest != 0; rest &= rest - 1) {
                out[at++] = first + Long.numberOfTrailingZeros(rest);
            }
        }
        return count;
    }

    /** Writes the rows whose bit is clear, ascending, and returns how many. */
    public static int notIn(long[] bitmap, int rowCount, int[] out) {
        long[] clear = Bitmaps.allSet(rowCount);
        for (int word = 0; word < clear.length; word++) {
            clear[word] &= ~bitmap[word];
        }
        return of(clear, rowCount, out);
    }

    /** The entries of {@code values} at the given rows. */
    public static int[] gather(int[] values, int[] rows, int count) {
        int[] gathered = new int[count];
        for (int i = 0; i < count; i++) {
            gathered[i] = values[rows[i]];
        }
        return gathered;
    }

    /** Copies to {@code kept}, which may be {@code rows}, the rows whose bit is clear. Returns how many. */
    public static int without(long[] bitmap, int[] rows, int count, int[] kept) {
        int keptCount = 0;
        for (int from = 0; from < count; from += Long.SIZE) {
            // Verdicts first, then stores, for the reason that Flags gives.
            long clear = 0;
            for (int i = Math.min(count, from + Long.SIZE) - 1; i >= from; i--) {
                clear = (clear << 1) | ((~bitmap[rows[i] >>> 6] >>> rows[i]) & 1);
            }
            for (; clear != 0; clear &= clear - 1) {
                kept[keptCount++] = rows[from + Long.numberOfTrailingZeros(clear)];
            }
        }
        return keptCount;
    }
}
