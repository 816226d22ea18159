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
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            kept[keptCount] = row;
            keptCount += (int) (~bitmap[row >>> 6] >>> row) & 1;
        }
        return keptCount;
    }
}
