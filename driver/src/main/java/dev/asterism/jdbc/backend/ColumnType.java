package dev.asterism.jdbc.backend;

/**
 * A type with its size.
 *
 * @param precision digits of a decimal, length of text or binary (0 when unlimited), fractional digits of a time
 */
public record ColumnType(SqlType kind, int precision, int scale) {}
