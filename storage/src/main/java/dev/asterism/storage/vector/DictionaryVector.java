package dev.asterism.storage.vector;

import dev.asterism.storage.type.Layout;
import org.jspecify.annotations.Nullable;

/**
 * Codes into a dictionary that many batches share, so work done for an entry can be kept by the dictionary's identity.
 * Entries may repeat, be NULL or be unused. Every code is valid, also where the row is NULL.
 */
public final class DictionaryVector implements Vector {
    private final FlatVector dictionary;
    private final int[] codes;
    private final int size;
    private final long @Nullable [] nulls;

    public DictionaryVector(FlatVector dictionary, int[] codes, int size, long @Nullable [] nulls) {
        this.dictionary = dictionary;
        this.codes = codes;
        this.size = size;
        this.nulls = nulls;
    }

    public FlatVector dictionary() {
        return dictionary;
    }

    public int[] codes() {
        return codes;
    }

    /** Rows that are NULL whatever their code says. */
    public long @Nullable [] nulls() {
        return nulls;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Layout layout() {
        return dictionary.layout();
    }

    @Override
    public boolean isNull(int row) {
        return (nulls != null && Bitmaps.get(nulls, row)) || dictionary.isNull(codes[row]);
    }

    @Override
    public boolean mayHaveNulls() {
        return nulls != null || dictionary.mayHaveNulls();
    }

    @Override
    public FlatVector flatten() {
        FlatVector flat = dictionary.gather(codes, size);
        return nulls == null ? flat : flat.withNulls(Bitmaps.or(nulls, flat.nulls(), size));
    }

    @Override
    public DictionaryVector gather(int[] rows, int count) {
        return new DictionaryVector(
                dictionary, Rows.gather(codes, rows, count), count, Bitmaps.gather(nulls, rows, count));
    }

    @Override
    public long retainedBytes() {
        return dictionary.retainedBytes() + 4L * codes.length + (nulls == null ? 0 : 8L * nulls.length);
    }
}
