package dev.asterism.executor.hash;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.VectorBuilder;
import dev.asterism.storage.vector.WideVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys of a table by id: their words, their NULL columns, and the bytes too long to lie in the words. */
final class KeyStore {
    private static final int MAX_CHUNK_BYTES = 1 << 16;

    private final KeyLayout layout;
    private final Allowance memory;
    private final PagedWords words;
    private final PagedWords nullMasks;

    /** A word after a key's own, with the chunk and the offset at which its long values follow one another. */
    private final int addressWord;

    private final @Nullable TextPages pages;
    private byte[][] chunks = {};
    private int chunkCount;
    private byte[] chunk = {};
    private int chunkUsed;
    private int chunkEnd;
    private int chunkLength;
    private boolean hasNulls;
    private int size;

    KeyStore(KeyLayout layout, @Nullable TextPages pages, Allowance memory) {
        this.pages = pages;
        this.layout = layout;
        this.memory = memory;
        addressWord = layout.words;
        words = new PagedWords(layout.words + Math.min(1, layout.bytesParts.length), memory);
        nullMasks = new PagedWords(layout.nullWords, memory);
    }

    int size() {
        return size;
    }

    boolean hasNulls() {
        return hasNulls;
    }

    long firstWord(int id) {
        return words.get(id, 0);
    }

    /** Brings some keys into the cache. The first id is overwritten with a sum of the reads, so that they happen. */
    void touch(int[] ids, int count, boolean longBytes) {
        int lastWord = layout.bytesParts.length == 0 ? layout.words - 1 : addressWord;
        long read = 0;
        for (int i = 0; i < count; i++) {
            read += words.get(ids[i], 0) + words.get(ids[i], lastWord);
        }
        if (longBytes && chunkCount > 0) {
            for (int i = 0; i < count; i++) {
                long address = words.get(ids[i], addressWord);
                byte[] stored = chunks[(int) (address >>> 32)];
                int start = (int) address;
                int last = start + Math.max(0, longLength(ids[i], layout.bytesParts[0]) - 1);
                read += stored[start] + stored[(start + last) >>> 1] + stored[last];
            }
        }
        ids[0] = (int) read;
    }

    /** Copies a row's key and returns its id. */
    int add(KeyBatch keys, int row) {
        int id = size;
        words.ensureRows(id + 1);
        long[] page = words.page(id);
        int offset = words.offset(id);
        for (int word = 0; word < layout.words; word++) {
            page[offset + word] = keys.words[word][row];
        }
        hasNulls |= keys.hasNulls;
        if (hasNulls) {
            nullMasks.ensureRows(id + 1);
        }
        if (keys.hasNulls) {
            int width = layout.nullWords;
            System.arraycopy(keys.nullMasks, row * width, nullMasks.page(id), nullMasks.offset(id), width);
        }
        if (keys.hasLongBytes) {
            addLongBytes(keys, row, id);
        }
        size++;
        return id;
    }

    boolean matches(int id, KeyBatch keys, int row) {
        long[] page = words.page(id);
        int offset = words.offset(id);
        long difference = 0;
        for (int word = 0; word < layout.comparedWords; word++) {
            difference |= page[offset + word] ^ keys.words[word][row];
        }
        return difference == 0
                && (!(hasNulls || keys.hasNulls) || nullsMatch(id, keys, row))
                && (!keys.hasLongBytes || longBytesMatch(id, keys, row));
    }

    FlatVector column(int column, int[] ids, int count) {
        long[] nulls = nulls(column, ids, count);
        int part = layout.valuePart[column];
        int word = layout.firstWord[part];
        long[] first = gather(word, ids, count);
        return switch (layout.layouts[part]) {
            case LONG -> new LongVector(first, count, nulls);
            case DOUBLE -> {
                double[] values = new double[count];
                Arrays.setAll(values, i -> Double.longBitsToDouble(first[i]));
                yield new DoubleVector(values, count, nulls);
            }
            case WIDE -> new WideVector(first, gather(word + 1, ids, count), count, nulls);
            case BYTES -> bytesColumn(part, ids, first, gather(word + 1, ids, count), nulls);
        };
    }

    private boolean nullsMatch(int id, KeyBatch keys, int row) {
        for (int word = 0; word < layout.nullWords; word++) {
            long stored = hasNulls ? nullMasks.get(id, word) : 0;
            if (stored != (keys.hasNulls ? keys.nullMasks[row * layout.nullWords + word] : 0)) {
                return false;
            }
        }
        return true;
    }

    /** How many of a value's bytes lie outside its words. */
    private int longLength(int id, int part) {
        long tail = words.get(id, layout.firstWord[part] + 1);
        return (int) (tail & (tail >> 63));
    }

    private void addLongBytes(KeyBatch keys, int row, int id) {
        long total = 0;
        for (int part : layout.bytesParts) {
            total += longLength(id, part);
        }
        if (total == 0) {
            return;
        }
        if (total > chunkEnd - chunkUsed) {
            addChunk(total);
        }
        words.page(id)[words.offset(id) + addressWord] = (long) (chunkCount - 1) << 32 | chunkUsed;
        for (int part : layout.bytesParts) {
            int length = longLength(id, part);
            System.arraycopy(keys.data(part), keys.offset(part, row), chunk, chunkUsed, length);
            chunkUsed += length;
        }
    }

    private void addChunk(long needed) {
        chunkLength = Math.toIntExact(Math.max(needed, Math.min(MAX_CHUNK_BYTES, 2L * chunkLength + 256)));
        memory.grow(chunkLength);
        TextPages.Room room = TextPages.take(pages, chunkLength);
        chunk = room.page();
        chunkUsed = room.from();
        chunkEnd = chunkUsed + chunkLength;
        chunks = chunkCount < chunks.length ? chunks : Arrays.copyOf(chunks, 2 * chunkCount + 1);
        chunks[chunkCount++] = chunk;
    }

    private boolean longBytesMatch(int id, KeyBatch keys, int row) {
        int skipped = 0;
        for (int part : layout.bytesParts) {
            int length = longLength(id, part);
            if (length > 0 && part < layout.types.size()) {
                long address = words.get(id, addressWord);
                int start = (int) address + skipped;
                int from = keys.offset(part, row);
                byte[] stored = chunks[(int) (address >>> 32)];
                if (!Arrays.equals(stored, start, start + length, keys.data(part), from, from + length)) {
                    return false;
                }
                skipped += length;
            }
        }
        return true;
    }

    private long[] gather(int word, int[] ids, int count) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            values[i] = words.get(ids[i], word);
        }
        return values;
    }

    private long @Nullable [] nulls(int column, int[] ids, int count) {
        if (!hasNulls) {
            return null;
        }
        long[] nulls = Bitmaps.allocate(count);
        for (int i = 0; i < count; i++) {
            nulls[i >>> 6] |= ((nullMasks.get(ids[i], column >>> 6) >>> column) & 1) << i;
        }
        return Bitmaps.count(nulls) == 0 ? null : nulls;
    }

    private FlatVector bytesColumn(int part, int[] ids, long[] heads, long[] tails, long @Nullable [] nulls) {
        VectorBuilder builder = new VectorBuilder(Layout.BYTES, heads.length);
        long total = 0;
        for (int i = 0; i < heads.length; i++) {
            long length = tails[i] < 0 ? (int) tails[i] : tails[i] >>> KeyLayout.INLINE_LENGTH_SHIFT;
            total += nulls != null && Bitmaps.get(nulls, i) ? 0 : length;
        }
        builder.expectBytes(BytesVector.checkedLength(total));
        ByteBuffer inline = ByteBuffer.allocate(2 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        for (int i = 0; i < heads.length; i++) {
            if (nulls != null && Bitmaps.get(nulls, i)) {
                builder.appendNull();
            } else if (tails[i] >= 0) {
                inline.putLong(0, heads[i]).putLong(Long.BYTES, tails[i]);
                builder.appendBytes(inline.array(), 0, (int) (tails[i] >>> KeyLayout.INLINE_LENGTH_SHIFT));
            } else {
                long address = words.get(ids[i], addressWord);
                int start = (int) address;
                for (int earlier = 0; layout.bytesParts[earlier] != part; earlier++) {
                    start += longLength(ids[i], layout.bytesParts[earlier]);
                }
                builder.appendBytes(chunks[(int) (address >>> 32)], start, start + (int) tails[i]);
            }
        }
        return builder.build();
    }
}
