package dev.asterism.storage.block;

/** How one column of a segment is stored, for reports. */
public record ColumnFootprint(Encoding encoding, long fileBytes) {
    /** The form of a column's values. */
    public enum Encoding {
        /** Packed codes into the extent's sorted values. */
        DICTIONARY,
        /** Integers, dates and short decimals, in as few bits as each block needs. */
        PACKED,
        PLAIN,
        /** A column that was added later, whose one value is in the catalog. */
        CONSTANT
    }
}
