package dev.asterism.executor.accumulate;

import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.storage.vector.VectorBuilder;

/** What the ordered aggregates make of a group's rows. The value is the first column. */
final class Summaries {
    private Summaries() {}

    static CollectedRows.Summary of(Percentile percentile) {
        return (rows, ids, from, to, out) ->
                percentile.append(rows, to - from, position -> ids[from + (int) position], out);
    }

    static void first(RowBuffer rows, int[] ids, int from, int to, VectorBuilder out) {
        out.append(rows.page(0, ids[from]), RowBuffer.place(ids[from]));
    }

    /** The first of the most frequent values. */
    static void mode(RowBuffer rows, int[] ids, int from, int to, VectorBuilder out) {
        int best = from;
        int bestLength = 0;
        int start = from;
        for (int i = from + 1; i <= to; i++) {
            if (i == to || !rows.notDistinct(0, ids[start], ids[i])) {
                if (i - start > bestLength) {
                    best = start;
                    bestLength = i - start;
                }
                start = i;
            }
        }
        first(rows, ids, best, to, out);
    }
}
