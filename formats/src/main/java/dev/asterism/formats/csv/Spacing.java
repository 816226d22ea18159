package dev.asterism.formats.csv;

/** Which spaces of unquoted fields are no part of their values, as the header shows. */
enum Spacing {
    NONE,
    /** One after each delimiter. */
    AFTER_DELIMITER,
    /** All at both ends, in a table whose columns are lined up under a rule. */
    ALIGNED
}
