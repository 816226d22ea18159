package dev.asterism.storage.type;

/** How values are held in vectors. Every type has one layout, and most have its order too (see {@code KeyForm}). */
public enum Layout {
    /** One {@code long}, in signed order. */
    LONG,
    /** One {@code double}. The zeros are equal; NaN equals itself and is the largest value. */
    DOUBLE,
    /** Two {@code long}s, ordered as a signed 128-bit integer. */
    WIDE,
    /** Bytes in unsigned order, which for UTF-8 is the order of code points. */
    BYTES
}
