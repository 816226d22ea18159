package dev.asterism.executor.sort;

import dev.asterism.executor.plan.SortKey;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The values of one sort key as sequences of 64-bit words, whose signed order is the key's. Longs and doubles are one
 * word and wide values two. Bytes go seven to a word, above a last byte that counts those left, up to eight.
 */
final class KeyWords {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int BYTES_PER_WORD = 7;

    private final RowBuffer rows;
    private final int column;

    private final FlatVector[] pages;
    private final Layout layout;
    private final long flip;

    final boolean mayHaveNulls;
    final boolean nullsFirst;

    KeyWords(RowBuffer rows, SortKey key) {
        this.rows = rows;
        column = key.channel();
        pages = rows.keyPages(column);
        layout = rows.fitsLong(column) ? Layout.LONG : rows.types().get(column).layout();
        flip = key.descending() ? -1 : 0;
        mayHaveNulls = rows.mayHaveNulls(column);
        nullsFirst = key.nullsFirst();
    }

    boolean isNull(int id) {
        return rows.page(column, id).isNull(RowBuffer.place(id));
    }

    /** Whether values that tie on this word, at this depth, have another. */
    boolean continues(long word, int depth) {
        return layout == Layout.BYTES ? ((word ^ flip) & 0xFF) > BYTES_PER_WORD : layout == Layout.WIDE && depth == 0;
    }

    /** Sets {@code words[i]} to the word at a depth of row {@code ids[i]}, which is not NULL, over a range. */
    void load(int[] ids, int from, int to, int depth, long[] words) {
        switch (layout) {
            case LONG -> {
                rows.gatherLongs(column, ids, from, to - from, words, from);
                for (int i = from; i < to; i++) {
                    words[i] ^= flip;
                }
            }
            case DOUBLE -> {
                for (int i = from; i < to; i++) {
                    double value = ((DoubleVector) pages[RowBuffer.pageOf(ids[i])]).values()[RowBuffer.place(ids[i])];
                    words[i] = DoubleVector.orderedBits(value) ^ flip;
                }
            }
            case WIDE -> {
                for (int i = from; i < to; i++) {
                    words[i] = wideWord((WideVector) pages[RowBuffer.pageOf(ids[i])], RowBuffer.place(ids[i]), depth)
                            ^ flip;
                }
            }
            case BYTES -> {
                for (int i = from; i < to; i++) {
                    words[i] = bytesWord((BytesVector) pages[RowBuffer.pageOf(ids[i])], RowBuffer.place(ids[i]), depth)
                            ^ flip;
                }
            }
        }
    }

    private static long wideWord(WideVector page, int place, int depth) {
        return depth == 0 ? page.high(place) : page.lows()[place] ^ Long.MIN_VALUE;
    }

    private static long bytesWord(BytesVector page, int place, int depth) {
        byte[] data = page.data();
        int start = page.offsets()[place] + depth * BYTES_PER_WORD;
        int left = page.offsets()[place + 1] - start;
        int taken = Math.min(left, BYTES_PER_WORD);
        long word = 0;
        if (start + Long.BYTES <= data.length) {
            word = (long) LONGS.get(data, start) & ~(-1L >>> (8 * taken));
        } else {
            for (int i = 0; i < taken; i++) {
                word |= (data[start + i] & 0xFFL) << (56 - 8 * i);
            }
        }
        return (word | Math.min(left, BYTES_PER_WORD + 1)) ^ Long.MIN_VALUE;
    }
}
