package dev.asterism.executor.accumulate;

import dev.asterism.executor.sort.RowBuffer;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.VectorBuilder;

/** {@code STRING_AGG}: the values, each but the first after its own separator, which is the second column. */
final class Concatenation implements CollectedRows.Summary {
    /** The joined bytes, and their copy in a builder that has grown by half. */
    private static final int COPIES = 3;

    @Override
    public void append(RowBuffer rows, int[] ids, int from, int to, VectorBuilder out) {
        byte[] joined = new byte[BytesVector.checkedLength(length(rows, ids, from, to))];
        int at = copy(rows, 0, ids[from], joined, 0);
        for (int i = from + 1; i < to; i++) {
            at = copy(rows, 1, ids[i], joined, at);
            at = copy(rows, 0, ids[i], joined, at);
        }
        out.appendBytes(joined, 0, at);
    }

    @Override
    public long scratchBytes(RowBuffer rows, int[] ids, int from, int to) {
        return COPIES * length(rows, ids, from, to);
    }

    private static long length(RowBuffer rows, int[] ids, int from, int to) {
        long length = length(rows, 0, ids[from]);
        for (int i = from + 1; i < to; i++) {
            length += (long) length(rows, 1, ids[i]) + length(rows, 0, ids[i]);
        }
        return length;
    }

    private static int length(RowBuffer rows, int column, int id) {
        BytesVector page = (BytesVector) rows.page(column, id);
        return page.isNull(RowBuffer.place(id)) ? 0 : page.length(RowBuffer.place(id));
    }

    /** Returns where the copy ends. */
    private static int copy(RowBuffer rows, int column, int id, byte[] out, int at) {
        BytesVector page = (BytesVector) rows.page(column, id);
        int length = length(rows, column, id);
        System.arraycopy(page.data(), page.offsets()[RowBuffer.place(id)], out, at, length);
        return at + length;
    }
}
