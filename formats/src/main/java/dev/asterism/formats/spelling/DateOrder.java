package dev.asterism.formats.spelling;

/** How to read a date such as {@code 01/02/2024}. SQL text takes the month first; a file is never assumed to. */
public enum DateOrder {
    DMY,
    MDY,
    /** Only for years of two digits, since a date that begins with four is never in doubt. */
    YMD,
    /** The file does not tell. */
    UNKNOWN
}
