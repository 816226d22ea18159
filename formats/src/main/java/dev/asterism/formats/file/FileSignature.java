package dev.asterism.formats.file;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** Kinds of file that are not plain text, known by their first bytes. */
public enum FileSignature {
    GZIP("a gzip file", "1f8b08"),
    ZSTD("a zstd file", "28b52ffd"),
    ZIP("a zip file or an Excel workbook", "504b0304"),
    OLD_EXCEL("an Excel workbook", "d0cf11e0"),
    PARQUET("a Parquet file", "5041523115");

    /** How many bytes {@link #of} needs. */
    public static final int LENGTH = 5;

    private final String description;
    private final String hex;

    FileSignature(String description, String hex) {
        this.description = description;
        this.hex = hex;
    }

    public static Optional<FileSignature> of(byte[] firstBytes) {
        String start = HexFormat.of().formatHex(firstBytes);
        return Arrays.stream(values())
                .filter(kind -> start.startsWith(kind.hex))
                .findFirst();
    }

    public String description() {
        return description;
    }
}
