package dev.asterism.storage.block;

import dev.asterism.storage.vector.Bitmaps;
import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.Vector;

/**
 * Text or binary as codes into a dictionary that is sorted, distinct, not empty and free of NULLs. The blocks of an
 * extent share one where the values are few enough. Any other block has its own.
 */
public record DictionaryBlock(BytesVector dictionary, NarrowBlock codes) implements Block {
    @Override
    public int rowCount() {
        return codes.rowCount();
    }

    @Override
    public long retainedBytes() {
        return codes.retainedBytes();
    }

    @Override
    public Vector load() {
        return new DictionaryVector(dictionary, codes.loadInts(), rowCount(), codes.nulls());
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return new DictionaryVector(
                dictionary, codes.gatherInts(rows, count), count, Bitmaps.gather(codes.nulls(), rows, count));
    }
}
