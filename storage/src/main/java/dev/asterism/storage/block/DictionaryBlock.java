package dev.asterism.storage.block;

import dev.asterism.storage.vector.BytesVector;
import dev.asterism.storage.vector.DictionaryVector;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;

/**
 * Text or binary as codes into a dictionary that is sorted, distinct, not empty and free of NULLs. The blocks of an
 * extent share one; each block of a tail has its own.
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
        return decode(codes.load());
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return decode(codes.gather(rows, count));
    }

    private Vector decode(LongVector wide) {
        long[] values = wide.values();
        int[] narrow = new int[wide.size()];
        for (int i = 0; i < narrow.length; i++) {
            narrow[i] = (int) values[i];
        }
        return new DictionaryVector(dictionary, narrow, narrow.length, wide.nulls());
    }
}
