package dev.asterism.executor.hash;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.asterism.storage.type.DataType;
import dev.asterism.storage.type.Layout;
import dev.asterism.storage.vector.Batch;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.ConstantVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.DoubleVector;
import dev.asterism.storage.vector.FlatVector;
import dev.asterism.storage.vector.KeyForm;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;
import dev.asterism.storage.vector.WideVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one batch, packed and hashed for any {@link KeyTable} whose columns have the same layouts. One thread
 * loads it again for each batch.
 */
public final class KeyBatch {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final Hasher64 HASHER = Hashing.komihash5_0();
    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    /** Fills a NULL's words. The null mask tells it from a value; a rare one keeps their hashes apart. */
    static final long NULL_WORD = 0x5BD1_E995_3C6E_F372L;

    private static final BytesVector NO_BYTES = new BytesVector(new byte[0], new int[1], 0, null);

    private final KeyLayout layout;
    private final long[][] scratch;
    private final BytesVector[] bytes;
    private final int[] @Nullable [] byteCodes;
    private long[] mixed = {};
    private int count;

    /** Word by word, then row by row. An array may be a vector's own. */
    final long[][] words;

    int[] hashes = {};

    /** Scratch space for a table that this thread probes. */
    final int[] candidates = new int[KeyTable.STRIDE];

    final int[] guessed = new int[KeyTable.STRIDE];
    final int[] open = new int[KeyTable.STRIDE];

    /** Takes the sum of what was read only to bring it into the cache, so that the reads happen. */
    int touched;

    /** Row by row, a bitmap of the NULL columns. Valid only when {@link #hasNulls}. */
    long[] nullMasks = {};

    boolean hasNulls;
    boolean hasLongBytes;

    public KeyBatch(List<DataType> types) {
        layout = new KeyLayout(types);
        words = new long[layout.words][];
        scratch = new long[layout.words][0];
        bytes = new BytesVector[layout.layouts.length];
        Arrays.fill(bytes, NO_BYTES);
        byteCodes = new int[layout.layouts.length][];
    }

    /** Loads the keys that the given channels of a batch hold. */
    public void load(Batch batch, int[] channels) {
        Vector[] columns = new Vector[channels.length];
        Arrays.setAll(columns, i -> batch.column(channels[i]));
        load(columns, batch.rowCount());
    }

    /** Loads one vector for each column of the key. Further vectors are ignored. */
    public void load(Vector[] columns, int rowCount) {
        count = rowCount;
        hasNulls = false;
        hasLongBytes = false;
        for (int column = 0; column < layout.valuePart.length; column++) {
            Vector vector = columns[column];
            if (layout.valuePart[column] != column) {
                vector = vector.flatten();
                pack(column, KeyForm.of(layout.types.get(column)).keys(vector.flatten()));
            }
            pack(layout.valuePart[column], vector);
            if (vector.mayHaveNulls()) {
                markNulls(column, vector);
            }
        }
        hash();
    }

    public int rowCount() {
        return count;
    }

    /** A hash for each row. Tables use the low bits and partitions the high ones. */
    public int[] hashes() {
        return hashes;
    }

    /** A 64-bit hash of one row, for a sketch. */
    public long longHash(int row) {
        long hash = 0;
        for (int word = 0; word < layout.comparedWords; word++) {
            hash = HASHER.hashLongLongToLong(hash, words[word][row]);
        }
        return hash;
    }

    /** Whether any column of a row's key is NULL. */
    public boolean hasNull(int row) {
        if (hasNulls) {
            for (int i = 0; i < layout.nullWords; i++) {
                if (nullMasks[row * layout.nullWords + i] != 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether any row {@link #hasNull}. */
    public boolean hasNulls() {
        return hasNulls;
    }

    byte[] data(int part) {
        return bytes[part].data();
    }

    /** Where a row's bytes start in {@link #data}. */
    int offset(int part, int row) {
        int[] codes = byteCodes[part];
        return bytes[part].offsets()[codes == null ? row : codes[row]];
    }

    private long[] writable(int word) {
        if (scratch[word].length < count) {
            scratch[word] = new long[count];
        }
        words[word] = scratch[word];
        return scratch[word];
    }

    private void pack(int part, Vector vector) {
        if (vector.layout() == Layout.BYTES) {
            packBytes(part, vector);
        } else {
            packFixed(part, vector.flatten());
        }
    }

    private void packFixed(int part, FlatVector vector) {
        int word = layout.firstWord[part];
        if (vector instanceof LongVector longs) {
            if (longs.mayHaveNulls()) {
                System.arraycopy(longs.values(), 0, writable(word), 0, count);
            } else {
                words[word] = longs.values();
            }
        } else if (vector instanceof DoubleVector doubles) {
            long[] bits = writable(word);
            double[] values = doubles.values();
            for (int row = 0; row < count; row++) {
                bits[row] = Double.doubleToLongBits(values[row] + 0.0);
            }
        } else {
            packWide(word, (WideVector) vector);
        }
    }

    private void packWide(int word, WideVector vector) {
        long[] highs = writable(word);
        for (int row = 0; row < count; row++) {
            highs[row] = vector.high(row);
        }
        System.arraycopy(vector.lows(), 0, writable(word + 1), 0, count);
    }

    private void packBytes(int part, Vector vector) {
        int[] codes = null;
        BytesVector source;
        if (vector instanceof DictionaryVector coded) {
            source = (BytesVector) coded.dictionary();
            codes = coded.codes();
        } else if (vector instanceof ConstantVector constant) {
            source = (BytesVector) constant.value();
            codes = new int[count];
        } else {
            source = (BytesVector) vector;
        }
        bytes[part] = source;
        byteCodes[part] = codes;
        long[] heads = writable(layout.firstWord[part]);
        long[] tails = writable(layout.firstWord[part] + 1);
        byte[] data = source.data();
        int[] offsets = source.offsets();
        for (int row = 0; row < count; row++) {
            int entry = codes == null ? row : codes[row];
            int start = offsets[entry];
            int length = offsets[entry + 1] - start;
            if (length > KeyLayout.MAX_INLINE_BYTES) {
                heads[row] = HASHER.hashBytesToLong(data, start, length);
                tails[row] = Long.MIN_VALUE | length;
                hasLongBytes = true;
            } else {
                heads[row] = read(data, start, Math.min(length, Long.BYTES));
                tails[row] = read(data, start + Long.BYTES, Math.max(length - Long.BYTES, 0))
                        | (long) length << KeyLayout.INLINE_LENGTH_SHIFT;
            }
        }
    }

    /** Up to eight bytes as a little-endian number. */
    private static long read(byte[] data, int start, int length) {
        if (start + Long.BYTES <= data.length) {
            // Two shifts, since one of 64 bits would do nothing.
            return (long) LONGS.get(data, start) & ~(-1L << (4 * length) << (4 * length));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (data[start + i] & 0xFFL) << (8 * i);
        }
        return word;
    }

    private void markNulls(int column, Vector vector) {
        int first = layout.firstWord[column];
        int last = vector.layout() == Layout.LONG || vector.layout() == Layout.DOUBLE ? first : first + 1;
        for (int row = 0; row < count; row++) {
            if (vector.isNull(row)) {
                if (!hasNulls) {
                    clearNullMasks();
                }
                nullMasks[row * layout.nullWords + (column >>> 6)] |= 1L << column;
                words[first][row] = NULL_WORD;
                words[last][row] = NULL_WORD;
            }
        }
    }

    private void clearNullMasks() {
        hasNulls = true;
        if (nullMasks.length < count * layout.nullWords) {
            nullMasks = new long[count * layout.nullWords];
        } else {
            Arrays.fill(nullMasks, 0);
        }
    }

    private void hash() {
        if (hashes.length < count) {
            hashes = new int[count];
        }
        int[] out = hashes;
        if (layout.comparedWords == 1) {
            long[] keys = words[0];
            for (int row = 0; row < count; row++) {
                out[row] = hashWord(keys[row]);
            }
            return;
        }
        if (mixed.length < count) {
            mixed = new long[count];
        }
        long[] state = mixed;
        Arrays.fill(state, 0, count, 0);
        for (int word = 0; word < layout.comparedWords; word++) {
            long[] keys = words[word];
            for (int row = 0; row < count; row++) {
                long product = (state[row] ^ keys[row]) * MULTIPLIER;
                state[row] = product ^ (product >>> 32);
            }
        }
        for (int row = 0; row < count; row++) {
            out[row] = (int) ((state[row] * MULTIPLIER) >>> 32);
        }
    }

    /** One-to-one over the words that fit an {@code int}, so for those equal hashes mean equal keys. */
    private static int hashWord(long word) {
        int hash = (int) word ^ (int) ((((word - (int) word) >>> 32) * MULTIPLIER) >>> 32);
        hash = (hash ^ (hash >>> 16)) * 0x7FEB_352D;
        hash = (hash ^ (hash >>> 15)) * 0x846C_A68B;
        return hash ^ (hash >>> 16);
    }
}
