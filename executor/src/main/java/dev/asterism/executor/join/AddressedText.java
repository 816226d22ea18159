package dev.asterism.executor.join;

import dev.asterism.storage.vector.ColumnSource;
import dev.asterism.storage.vector.LongVector;
import dev.asterism.storage.vector.Vector;

/** A column of {@link SharedText}. Another join's build side can take its addresses, and leave the text where it is. */
record AddressedText(SharedText text, ColumnSource addresses) implements ColumnSource {
    /** Whether a column is such text, and reading it would copy it. */
    static boolean needsCopying(ColumnSource source) {
        return source instanceof AddressedText addressed && addressed.text.onlyVector() == null;
    }

    @Override
    public Vector load() {
        return text.read((LongVector) addresses.load());
    }

    @Override
    public Vector gather(int[] rows, int count) {
        return text.read((LongVector) addresses.gather(rows, count));
    }
}
