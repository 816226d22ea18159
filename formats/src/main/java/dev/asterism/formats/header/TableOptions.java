package dev.asterism.formats.header;

import dev.asterism.formats.file.FileOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about where the table is in a file. Whatever is null is detected.
 *
 * @param skip how many lines stand above the table
 * @param footer how many lines that are not blank stand below it
 * @param comment what a comment begins with; empty if the file has none
 * @param padsRows whether a short row is filled up with NULLs
 * @param keepsBlankRows whether a line of nothing but delimiters is a row
 * @param namedCsv whether {@code FORMAT csv} was given, so that a line which loads as a row is one, as in PostgreSQL
 */
public record TableOptions(
        Header header,
        @Nullable Integer skip,
        @Nullable Integer footer,
        @Nullable String comment,
        boolean padsRows,
        boolean keepsBlankRows,
        boolean namedCsv) {

    public static TableOptions of(FileOptions given) {
        TableOptions options = new TableOptions(
                Header.of(given),
                given.count("SKIP").orElse(null),
                given.count("FOOTER").orElse(null),
                given.text("COMMENT").orElse(null),
                given.flag("NULL_PADDING").orElse(false),
                given.flag("KEEP_BLANK_ROWS").orElse(false),
                given.text("FORMAT").filter("csv"::equalsIgnoreCase).isPresent());
        if (options.footer != null && options.footer > Footer.MAX_LINES) {
            throw FileOptions.invalid("FOOTER can be at most " + Footer.MAX_LINES);
        }
        return options;
    }

    public TableOptions withoutComments() {
        return new TableOptions(header, skip, footer, "", padsRows, keepsBlankRows, namedCsv);
    }
}
