package dev.asterism.formats.csv;

import dev.asterism.formats.chunk.TextFile;
import dev.asterism.formats.file.FileOptions;
import dev.asterism.formats.header.TableOptions;
import dev.asterism.formats.spelling.ValueOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about CSV files. Whatever is null is detected.
 *
 * @param encoding a byte-order mark overrides it
 */
record CsvOptions(
        @Nullable Byte delimiter,
        @Nullable Integer quote,
        @Nullable Byte escape,
        Charset encoding,
        TableOptions table,
        ValueOptions values) {

    static CsvOptions of(FileOptions given) {
        given.allowOnly(
                "reading CSV",
                "FORMAT",
                "HEADER",
                "DELIMITER",
                "QUOTE",
                "ESCAPE",
                "SKIP",
                "FOOTER",
                "COMMENT",
                "NULL",
                "NULL_PADDING",
                "ENCODING",
                "DATE_ORDER",
                "DECIMAL_SEPARATOR",
                "ALL_VARCHAR",
                "KEEP_BLANK_ROWS",
                "COMPRESSION");
        CsvOptions options = new CsvOptions(
                given.character("DELIMITER").orElse(null),
                given.text("QUOTE")
                        .map(text -> text.isEmpty()
                                ? Dialect.NO_QUOTE
                                : (int) given.character("QUOTE").orElseThrow())
                        .orElse(null),
                given.text("ESCAPE")
                        .filter(text -> !text.isEmpty())
                        .flatMap(text -> given.character("ESCAPE"))
                        .orElse(null),
                TextFile.encoding(given),
                TableOptions.of(given),
                ValueOptions.of(given));
        if (options.delimiter != null) {
            options.check(options.dialect(options.delimiter));
        }
        return options;
    }

    /** The dialect with this delimiter, and the usual quoting unless another is given. */
    Dialect dialect(byte chosenDelimiter) {
        int chosenQuote = quote == null ? '"' : quote;
        return new Dialect(chosenDelimiter, chosenQuote, escape == null ? chosenQuote : escape);
    }

    void check(Dialect dialect) {
        if (dialect.delimiter() == dialect.quote() || dialect.delimiter() == dialect.escape()) {
            throw FileOptions.invalid("DELIMITER must differ from QUOTE and ESCAPE");
        }
        String nullText = values.nullText();
        if (nullText != null
                && nullText.chars()
                        .anyMatch(c -> c == dialect.delimiter()
                                || (c == dialect.quote() && c != Dialect.NO_QUOTE)
                                || c == '\n'
                                || c == '\r')) {
            throw FileOptions.invalid("NULL must not hold the delimiter, the quote or a line end");
        }
    }
}
