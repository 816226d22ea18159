package dev.asterism.storage.block;

import dev.asterism.storage.vector.ColumnSource;

/** Up to 16K consecutive rows of one column. Immutable. */
public sealed interface Block extends ColumnSource permits NarrowBlock, NumericBlock, DictionaryBlock, PlainBlock {
    int rowCount();

    /** Heap bytes, without a shared dictionary. */
    long retainedBytes();
}
