package dev.asterism.jdbc.backend;

import org.jspecify.annotations.Nullable;

/**
 * A type with its size.
 *
 * @param precision digits of a decimal, length of text or binary (0 when unlimited), fractional digits of a time
 * @param element the type of an array's elements
 */
public record ColumnType(
        SqlType kind, int precision, int scale, @Nullable ColumnType element) {
    /** An array of this kind holds text. */
    public ColumnType(SqlType kind, int precision, int scale) {
        this(kind, precision, scale, kind == SqlType.ARRAY ? new ColumnType(SqlType.VARCHAR, 0, 0) : null);
    }
}
