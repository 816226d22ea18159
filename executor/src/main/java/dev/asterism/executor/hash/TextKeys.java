package dev.asterism.executor.hash;

import dev.asterism.executor.memory.Allowance;
import dev.asterism.storage.error.AsterismException;
import dev.asterism.storage.error.SqlState;
import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.FlatVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link KeyTable} is for a key of one text or binary value. A slot leads straight to a <em>record</em> of the value,
 * which spares each row one or two cache misses.
 *
 * <p>A record is the second of the key's {@link KeyLayout words}, the id in 4 bytes, and then the bytes of a long value or
 * else the first word. The words of a NULL are those of no value. A slot holds the hash above the record's address, which
 * is the number of a chunk, from 1, above the record's offset in that in units of eight bytes.
 */
final class TextKeys {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;
    private static final int OFFSET_BITS = 13;
    private static final int MAX_CHUNK_BYTES = Long.BYTES << OFFSET_BITS;
    private static final int MAX_CHUNKS = 1 << (Integer.SIZE - 1 - OFFSET_BITS);

    private final @Nullable TextPages pages;
    private final Allowance memory;
    private final Slots slots;

    /** By id. */
    private int[] addresses = {};

    private int size;

    /** For each chunk, its array and where it starts in that. */
    private byte[][] arrays = new byte[2][];

    private int[] starts = new int[2];
    private int lastChunk;
    private int chunkLength;
    private int chunkUsed;

    TextKeys(Slots slots, @Nullable TextPages pages, Allowance memory) {
        this.slots = slots;
        this.pages = pages;
        this.memory = memory;
    }

    static boolean suits(KeyLayout layout) {
        return layout.layouts.length == 1 && layout.bytesParts.length == 1;
    }

    int size() {
        return size;
    }

    /** Sets the ids of at most {@link KeyTable#STRIDE} rows. Tables that share pages miss the cache however small each is. */
    void search(KeyBatch keys, int @Nullable [] rows, int from, int to, int[] ids, boolean adds) {
        int[] open = keys.open;
        int count = to - from;
        for (int i = 0; i < count; i++) {
            open[i] = rows == null ? from + i : rows[from + i];
        }
        if (pages != null || slots.isLarge()) {
            count = findNearHome(keys, count, ids);
        }
        for (int i = 0; i < count; i++) {
            ids[open[i]] = probe(keys, open[i], adds);
        }
    }

    /** The passes are as short as they can be, because the processor overlaps the misses of only so many instructions. */
    private int findNearHome(KeyBatch keys, int count, int[] ids) {
        int[] open = keys.open;
        int[] guessed = keys.guessed;
        int[] guessedRows = keys.candidates;
        slots.guess(keys.hashes, open, count, guessed);
        int guesses = 0;
        for (int i = 0; i < count; i++) {
            int address = guessed[i] + 1;
            ids[open[i]] = KeyTable.ABSENT;
            guessedRows[guesses] = open[i];
            guessed[guesses] = address;
            guesses += -address >>> 31;
        }
        keys.touched = touch(guessed, guessedRows, guesses, keys.words[1]);
        for (int i = 0; i < guesses; i++) {
            ids[guessedRows[i]] = idIfEqual(guessed[i], keys, guessedRows[i]);
        }
        int left = 0;
        for (int i = 0; i < count; i++) {
            int row = open[i];
            open[left] = row;
            left += ids[row] >>> 31;
        }
        return left;
    }

    /** Brings records into the cache, as far as they would reach if they were their rows'. */
    private int touch(int[] guessed, int[] rows, int count, long[] tails) {
        int read = 0;
        for (int i = 0; i < count; i++) {
            byte[] array = arrays[guessed[i] >>> OFFSET_BITS];
            int at = offsetOf(guessed[i]);
            long tail = tails[rows[i]];
            read += array[at] + array[Math.min(array.length - 1, at + HEADER_BYTES + (int) (tail & (tail >> 63)))];
        }
        return read;
    }

    private int probe(KeyBatch keys, int row, boolean adds) {
        long[] table = slots.table;
        int hash = keys.hashes[row];
        int mask = table.length - 1;
        int slot = hash & mask;
        for (long entry; (entry = table[slot]) != 0; slot = (slot + 1) & mask) {
            int id = (int) (entry >>> 32) == hash ? idIfEqual((int) entry, keys, row) : KeyTable.ABSENT;
            if (id >= 0) {
                return id;
            }
        }
        if (!adds) {
            return KeyTable.ABSENT;
        }
        slots.fill(slot, hash, add(keys, row));
        return size - 1;
    }

    private int idIfEqual(int address, KeyBatch keys, int row) {
        byte[] array = arrays[address >>> OFFSET_BITS];
        int at = offsetOf(address);
        long tail = keys.words[1][row];
        if ((long) LONGS.get(array, at) != tail) {
            return KeyTable.ABSENT;
        }
        int start = at + HEADER_BYTES;
        int from = keys.offset(0, row);
        boolean equal = tail >= 0
                ? (long) LONGS.get(array, start) == keys.words[0][row]
                : Arrays.equals(array, start, start + (int) tail, keys.data(0), from, from + (int) tail);
        return equal ? (int) INTS.get(array, at + Long.BYTES) : KeyTable.ABSENT;
    }

    /** Gives a row's key the next id, and returns the address of its record. */
    int add(KeyBatch keys, int row) {
        long tail = keys.words[1][row];
        int length = (HEADER_BYTES + (tail < 0 ? (int) tail : Long.BYTES) + Long.BYTES - 1) & -Long.BYTES;
        if (length > chunkLength - chunkUsed) {
            addChunk(length);
        }
        if (size == addresses.length) {
            memory.grow((long) Integer.BYTES * (size / 2 + 16));
            addresses = Arrays.copyOf(addresses, size + size / 2 + 16);
        }
        byte[] array = arrays[lastChunk];
        int at = starts[lastChunk] + chunkUsed;
        LONGS.set(array, at, tail);
        INTS.set(array, at + Long.BYTES, size);
        if (tail < 0) {
            System.arraycopy(keys.data(0), keys.offset(0, row), array, at + HEADER_BYTES, (int) tail);
        } else {
            LONGS.set(array, at + HEADER_BYTES, keys.words[0][row]);
        }
        int address = lastChunk << OFFSET_BITS | chunkUsed / Long.BYTES;
        addresses[size++] = address;
        chunkUsed += length;
        return address;
    }

    /** A record that is longer than any chunk fills one of its own. */
    private void addChunk(int needed) {
        if (lastChunk + 1 == MAX_CHUNKS) {
            throw new AsterismException(
                    SqlState.LIMIT_EXCEEDED, "the keys of one hash table have more than 8 GB of text");
        }
        int length = (int) Math.max(needed, Math.min(MAX_CHUNK_BYTES, 2L * chunkLength + 256));
        memory.grow(length);
        TextPages.Room room = TextPages.take(pages, length);
        if (++lastChunk == arrays.length) {
            arrays = Arrays.copyOf(arrays, 2 * lastChunk);
            starts = Arrays.copyOf(starts, 2 * lastChunk);
        }
        arrays[lastChunk] = room.page();
        starts[lastChunk] = room.from();
        chunkLength = length;
        chunkUsed = 0;
    }

    private int offsetOf(int address) {
        return starts[address >>> OFFSET_BITS] + Long.BYTES * (address & ((1 << OFFSET_BITS) - 1));
    }

    FlatVector values(int[] ids, int count) {
        int[] offsets = new int[count + 1];
        long[] nulls = Bitmaps.allocate(count);
        long total = 0;
        for (int i = 0; i < count; i++) {
            int address = addresses[ids[i]];
            long tail = (long) LONGS.get(arrays[address >>> OFFSET_BITS], offsetOf(address));
            if (tail == KeyBatch.NULL_WORD) {
                Bitmaps.set(nulls, i);
            } else {
                total += tail < 0 ? (int) tail : tail >>> KeyLayout.INLINE_LENGTH_SHIFT;
            }
            offsets[i + 1] = (int) total;
        }
        // A short value is written as its two words, so the last may reach past the end.
        byte[] data = new byte[BytesVector.checkedLength(total + 2 * Long.BYTES)];
        for (int i = 0; i < count; i++) {
            int address = addresses[ids[i]];
            byte[] array = arrays[address >>> OFFSET_BITS];
            int at = offsetOf(address);
            long tail = (long) LONGS.get(array, at);
            if (tail < 0) {
                System.arraycopy(array, at + HEADER_BYTES, data, offsets[i], (int) tail);
            } else {
                LONGS.set(data, offsets[i], (long) LONGS.get(array, at + HEADER_BYTES));
                LONGS.set(data, offsets[i] + Long.BYTES, tail);
            }
        }
        return new BytesVector(data, offsets, count, Bitmaps.count(nulls) == 0 ? null : nulls);
    }
}
