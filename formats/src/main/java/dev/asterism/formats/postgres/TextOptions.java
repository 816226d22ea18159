package dev.asterism.formats.postgres;

import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.header.Header;

/** The options that reading and writing share, with PostgreSQL's defaults. */
record TextOptions(byte delimiter, String nullText, Header header) {
    /** What has a meaning after a backslash. */
    private static final String RESERVED = "\\.abcdefghijklmnopqrstuvwxyz0123456789";

    static TextOptions of(FileOptions given) {
        byte delimiter = given.character("DELIMITER").orElse((byte) '\t');
        String nullText = given.text("NULL").orElse("\\N");
        if (RESERVED.indexOf(delimiter) >= 0) {
            throw FileOptions.invalid("DELIMITER cannot be '%c' in the text format".formatted((char) delimiter));
        }
        if (nullText.chars().anyMatch(c -> c == delimiter || c == '\n' || c == '\r')) {
            throw FileOptions.invalid("NULL must not hold the delimiter or a line end");
        }
        return new TextOptions(delimiter, nullText, Header.of(given));
    }
}
